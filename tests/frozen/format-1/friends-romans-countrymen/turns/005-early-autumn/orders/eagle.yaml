moves:
  - {from: armorica, to: belgica, strength: 6}
standing:
  retreat_if_outnumbered_by: 4
  at_peace_with: [horse]
