moves:
  - {from: tarsus, to: cilicia, strength: 1}
  - {from: tarsus, to: judea, strength: 2, by: sea}
