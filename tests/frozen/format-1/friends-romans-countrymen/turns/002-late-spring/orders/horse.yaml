moves:
  - {from: galatians-border, to: cappadocia, strength: 10}
