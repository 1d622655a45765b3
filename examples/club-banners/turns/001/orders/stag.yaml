moves:
  - {from: ashholt, to: kingswold}
