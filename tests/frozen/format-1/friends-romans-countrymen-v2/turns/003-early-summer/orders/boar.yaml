moves:
  - {from: epirus, to: thessaly, strength: 1}
  - {from: epirus, to: macedon, strength: 6}
