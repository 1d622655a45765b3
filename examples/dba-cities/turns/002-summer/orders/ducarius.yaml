moves:
  - {from: pisae, to: capua}
