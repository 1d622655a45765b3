moves:
  - {from: seleucis, to: antioch, strength: 1}
