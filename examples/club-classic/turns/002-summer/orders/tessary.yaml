moves:
  - {from: istanthe, to: belessos}
