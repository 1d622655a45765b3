moves:
  - {from: thracians-border, to: thracia, strength: 8}
