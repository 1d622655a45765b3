moves:
  - {from: stanwold, via: [hawmere], to: coldwold}
