moves:
  - {from: fernholt, to: greyshaw}
