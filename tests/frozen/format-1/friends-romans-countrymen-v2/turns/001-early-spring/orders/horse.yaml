moves:
  - {from: mysia, invade: thracians, strength: 9}
