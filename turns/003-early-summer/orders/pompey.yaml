moves:
  - {from: iberians-border, to: iberia, strength: 7}
