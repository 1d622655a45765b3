moves:
  - {from: ashholt, via: [kingswold], to: dunfield}
  - {from: ivydale, to: hawmere}
