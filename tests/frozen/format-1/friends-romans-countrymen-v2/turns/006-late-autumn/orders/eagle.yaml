standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [boar]
