moves:
  - {from: rhodontum, via: [pellion], to: ephontum}
