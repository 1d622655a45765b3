moves:
  - {from: pellion, to: rhodontum}
ally_with: [argolia]
