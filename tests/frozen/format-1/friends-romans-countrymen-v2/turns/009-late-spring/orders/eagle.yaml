moves:
  - {from: sardinia, to: corsica, strength: 2}
