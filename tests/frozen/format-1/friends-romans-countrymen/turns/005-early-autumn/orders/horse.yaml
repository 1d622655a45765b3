moves:
  - {from: galatia, to: cilicia, strength: 3}
