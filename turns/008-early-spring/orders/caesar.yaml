moves:
  - {from: liguria, to: etruria, strength: 7}
