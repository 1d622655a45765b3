moves:
  - {from: cilicia, to: seleucis, strength: 5}
