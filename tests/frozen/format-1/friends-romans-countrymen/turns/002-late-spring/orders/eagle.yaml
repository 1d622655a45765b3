moves:
  - {from: tarraconensis, invade: gauls, strength: 6}
