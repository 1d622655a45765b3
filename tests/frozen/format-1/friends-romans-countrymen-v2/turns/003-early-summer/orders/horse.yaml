moves:
  - {from: macedon, to: thessalonica, strength: 1}
  - {from: macedon, to: thessaly, strength: 2}
