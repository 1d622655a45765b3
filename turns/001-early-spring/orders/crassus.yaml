moves:
  - {from: seleucis, to: phoenicia, strength: 4}
