moves:
  - {from: dunfield, to: ashmere}
  - {from: stanwold, to: thornfield}
