moves:
  - {from: narbonensis, to: provincia, strength: 7}
