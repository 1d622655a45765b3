moves:
  - {from: antioch, to: nile-delta, strength: 1, by: sea}
  - {from: judea, to: nile-delta, strength: 1}
decisions:
  meet/seleucis/horse: {retreat: antioch}
