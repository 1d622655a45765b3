contingents:
  - {to: kymria}
moves:
  - {from: akara, via: [demion], to: nikessos}
