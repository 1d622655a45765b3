moves:
  - {from: tarraconensis, to: narbonensis, strength: 1}
