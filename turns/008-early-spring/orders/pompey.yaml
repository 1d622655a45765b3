moves:
  - {from: tarraconensis, to: narbonensis, strength: 8}
