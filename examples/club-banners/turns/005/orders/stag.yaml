moves:
  - {from: coldwold, to: ashmere}
  - {from: dunfield, to: elmmoor}
