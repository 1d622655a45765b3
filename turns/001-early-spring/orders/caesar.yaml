moves:
  - {from: narbonensis, invade: gauls, strength: 9}
