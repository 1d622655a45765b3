moves:
  - {from: greyshaw, to: hawmere}
  - {from: kingswold, to: ivydale}
  - {from: dundale, via: [marmoor], to: elmmoor}
