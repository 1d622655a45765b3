moves:
  - {from: syracuse, to: pisae}
