moves:
  - {from: dunfield, to: ashmere}
supports:
  - {from: elmmoor, to: ashmere}
