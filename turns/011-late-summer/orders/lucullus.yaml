moves:
  - {from: macedon, to: thessaly, strength: 1}
