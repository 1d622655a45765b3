moves:
  - {from: etruria, to: latium, strength: 6}
