start_at: gades
standing:
  retreat_to: [numantia]
  lose_first: [ps]
  siege_if_outnumbered_by: 2
