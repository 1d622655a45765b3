moves:
  - {from: lydontum, to: akanthe}
