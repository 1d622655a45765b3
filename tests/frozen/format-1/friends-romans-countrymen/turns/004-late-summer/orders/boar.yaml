moves:
  - {from: epirus, to: attica, strength: 1}
standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [eagle]
