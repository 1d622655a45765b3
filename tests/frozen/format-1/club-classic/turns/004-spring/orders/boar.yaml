moves:
  - {from: lydontum, to: kalion}
