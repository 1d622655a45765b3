moves:
  - {from: aquitania, to: celtica, strength: 6}
