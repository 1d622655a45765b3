moves:
  - {from: provincia, to: celtica, strength: 6}
