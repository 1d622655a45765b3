moves:
  - {from: arelate, to: pisae}
