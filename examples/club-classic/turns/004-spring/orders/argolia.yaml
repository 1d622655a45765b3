moves:
  - {from: helessos, via: [tyressos], to: istanthe}
ally_with: [lakonis]
