moves:
  - {from: bramdale, to: ashmere}
  - {from: coldwold, to: hawmere}
