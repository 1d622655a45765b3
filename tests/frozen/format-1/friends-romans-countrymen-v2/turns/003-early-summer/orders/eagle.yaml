moves:
  - {from: aquitania, to: armorica, strength: 8}
