moves:
  - {from: capua, via: [pisae], to: rome}
