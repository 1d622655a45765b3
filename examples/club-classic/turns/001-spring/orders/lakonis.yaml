declare_war: [kymria]
moves:
  - {from: corontum, via: [pellion], to: rhodontum}
