moves:
  - {from: nile-delta, to: upper-egypt, strength: 1}
organise: egypt
