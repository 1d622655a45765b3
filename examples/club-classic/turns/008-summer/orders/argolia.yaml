moves:
  - {from: belessos, to: akara}
