moves:
  - {from: coldwold, to: greyshaw}
supports:
  - {from: ashmere, to: dunfield}
