moves:
  - {from: hawmere, to: greyshaw}
