moves:
  - {from: cilicia, to: pamphylia, strength: 1}
  - {from: cilicia, to: tarsus, strength: 1}
  - {from: cilicia, to: nile-delta, strength: 2, by: sea}
