moves:
  - {from: belessos, via: [galara], to: pelion}
