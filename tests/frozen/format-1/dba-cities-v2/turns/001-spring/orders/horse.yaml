start_at: bibracte
moves:
  - {from: bibracte, via: [arelate], to: pisae}
