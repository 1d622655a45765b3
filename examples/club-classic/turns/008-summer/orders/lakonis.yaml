moves:
  - {from: ephontum, via: [ophanthe], to: nikessos}
