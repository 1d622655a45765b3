moves:
  - {from: numidians-border, to: atlas, strength: 8}
standing:
  retreat_if_outnumbered_by: 2
  at_peace_with: [boar]
