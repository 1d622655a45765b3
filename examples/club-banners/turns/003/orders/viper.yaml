moves:
  - {from: dundale, via: [marmoor], to: elmmoor}
  - {from: norholt, to: bramdale}
