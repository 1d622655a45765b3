moves:
  - {from: leptis, via: [capua], to: rome}
