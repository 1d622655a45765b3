moves:
  - {from: seleucis, invade: galatians, strength: 10}
standing:
  retreat_if_outnumbered_by: 2
  at_peace_with: [boar]
