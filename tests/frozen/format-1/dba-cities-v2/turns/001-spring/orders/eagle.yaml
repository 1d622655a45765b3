start_at: pisae
standing:
  retreat_to: [rome]
  lose_first: [ps]
  siege_if_outnumbered_by: 3
moves:
  - {from: pisae, via: [capua], to: syracuse}
