moves:
  - {from: nikessos, via: [demion], to: akara}
