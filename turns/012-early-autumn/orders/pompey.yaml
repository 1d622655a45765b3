moves:
  - {from: provincia, to: liguria, strength: 5}
