moves:
  - {from: coranthe, to: akara}
