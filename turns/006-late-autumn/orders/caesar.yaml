moves:
  - {from: celtica, to: liguria, strength: 5}
