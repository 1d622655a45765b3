start_at: capua
moves:
  - {from: capua, to: syracuse}
