moves:
  - {from: celtiberia, invade: iberians, strength: 8}
