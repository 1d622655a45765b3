moves:
  - {from: rome, via: [capua], to: syracuse}
