moves:
  - {from: rhodontum, via: [galara], to: akara}
