moves:
  - {from: phoenicia, to: judea, strength: 4}
