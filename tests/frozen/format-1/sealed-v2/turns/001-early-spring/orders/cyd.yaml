moves:
  - {from: bithynia, invade: galatians, strength: 10}
proclamation: Galatia will thank me.
