moves:
  - {from: arelate, via: [tolosa], to: bibracte}
