moves:
  - {from: dunfield, to: kingswold}
  - {from: stanwold, to: hawmere}
