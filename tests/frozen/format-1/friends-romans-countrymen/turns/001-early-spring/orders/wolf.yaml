moves:
  - {from: epirus, invade: thracians, strength: 9}
