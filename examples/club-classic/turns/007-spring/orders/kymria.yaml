moves:
  - {from: lydontum, via: [coranthe], to: akara}
give_leave: [tessary]
