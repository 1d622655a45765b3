moves:
  - {from: kythion, via: [istanthe], to: belessos}
