ally_with: [boar]
moves:
  - {from: rhodontum, to: kalion}
