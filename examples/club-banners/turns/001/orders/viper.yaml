moves:
  - {from: dundale, to: marmoor}
