moves:
  - {from: seleucis, to: cilicia, strength: 4}
