moves:
  - {from: akara, via: [belessos], to: galara}
