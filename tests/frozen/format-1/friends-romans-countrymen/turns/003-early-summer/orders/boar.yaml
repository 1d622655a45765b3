moves:
  - {from: thracia, to: moesia, strength: 6}
