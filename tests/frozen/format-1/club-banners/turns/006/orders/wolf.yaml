moves:
  - {from: hawmere, to: dunfield}
  - {from: reddale, to: stanwold}
