moves:
  - {from: galara, to: belessos}
