moves:
  - {from: coranthe, via: [akara], to: belessos}
