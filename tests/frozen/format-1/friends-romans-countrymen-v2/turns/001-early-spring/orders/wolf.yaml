moves:
  - {from: zeugitana, invade: numidians, strength: 9}
