moves:
  - {from: seleucis, invade: galatians, strength: 10}
