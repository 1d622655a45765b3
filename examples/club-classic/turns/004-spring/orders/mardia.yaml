declare_war: [lakonis]
moves:
  - {from: demara, via: [rhodontum], to: pellion}
