moves:
  - {from: tarraconensis, to: celtiberia, strength: 8}
