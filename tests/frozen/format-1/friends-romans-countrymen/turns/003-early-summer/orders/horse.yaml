moves:
  - {from: cappadocia, to: galatia, strength: 10}
