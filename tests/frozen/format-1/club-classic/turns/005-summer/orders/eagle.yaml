moves:
  - {from: ephontum, to: ophanthe}
