moves:
  - {from: dunfield, to: ashmere}
  - {from: hawmere, to: coldwold}
