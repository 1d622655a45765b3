start_at: pisae
standing:
  retreat_to: [bibracte]
  lose_first: [ps]
  siege_if_outnumbered_by: 3
moves:
  - {from: pisae, to: rome}
