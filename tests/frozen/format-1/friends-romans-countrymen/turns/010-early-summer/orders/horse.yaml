moves:
  - {from: tarsus, to: lycia, strength: 1, by: sea}
  - {from: nile-delta, to: upper-egypt, strength: 1}
organise: egypt
standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [boar]
decisions:
  meet/seleucis/horse: {retreat: antioch}
