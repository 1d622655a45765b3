moves:
  - {from: tolosa, to: syracuse}
