moves:
  - {from: cilicia, to: judea, strength: 2, by: sea}
