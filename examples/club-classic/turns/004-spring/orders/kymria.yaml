moves:
  - {from: lydontum, to: coranthe}
