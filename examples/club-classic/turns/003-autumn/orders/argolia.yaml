moves:
  - {from: selara, via: [helessos], to: belessos}
