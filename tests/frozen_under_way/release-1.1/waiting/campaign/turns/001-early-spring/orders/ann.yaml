moves:
  - {from: tarraconensis, to: celtiberia, strength: 2}
