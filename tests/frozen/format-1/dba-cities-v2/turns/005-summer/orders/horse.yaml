moves:
  - {from: bibracte, via: [arelate], to: pisae}
