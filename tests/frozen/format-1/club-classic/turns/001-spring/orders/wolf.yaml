declare_war: [eagle]
moves:
  - {from: rhodontum, via: [istanthe], to: helessos}
