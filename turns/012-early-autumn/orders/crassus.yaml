moves:
  - {from: seleucis, invade: parthians, strength: 6}
