moves:
  - {from: thracians-border, to: moesia, strength: 6}
