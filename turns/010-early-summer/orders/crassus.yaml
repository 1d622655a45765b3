moves:
  - {from: pamphylia, to: cilicia, strength: 5}
