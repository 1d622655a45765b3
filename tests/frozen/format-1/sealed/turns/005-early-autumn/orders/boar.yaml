moves:
  - {from: judea, to: nile-delta, strength: 1}
