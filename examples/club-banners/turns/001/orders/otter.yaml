moves:
  - {from: stanwold, to: hawmere}
