contingents:
  - {to: lakonis}
moves:
  - {from: akara, via: [belessos], to: istanthe}
break_with: [lakonis]
