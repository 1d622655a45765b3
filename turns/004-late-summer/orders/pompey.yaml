moves:
  - {from: iberia, to: celtiberia, strength: 6}
