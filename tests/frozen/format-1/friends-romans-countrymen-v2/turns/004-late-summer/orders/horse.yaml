moves:
  - {from: thessaly, to: lycia, strength: 1, by: sea}
standing:
  retreat_if_outnumbered_by: 2
