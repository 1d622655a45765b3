declare_war: [eagle]
moves:
  - {from: coranthe, to: akara}
