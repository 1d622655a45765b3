moves:
  - {from: ephontum, to: nikessos}
