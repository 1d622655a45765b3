moves:
  - {from: latium, to: etruria, strength: 1}
