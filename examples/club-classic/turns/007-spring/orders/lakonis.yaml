moves:
  - {from: pellion, via: [ephontum], to: akara}
