moves:
  - {from: gauls-border, to: aquitania, strength: 9}
