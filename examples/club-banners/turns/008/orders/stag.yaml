moves:
  - {from: coldwold, to: ashmere}
