moves:
  - {from: greyshaw, to: hawmere}
  - {from: oakshaw, via: [fernholt], to: bramdale}
