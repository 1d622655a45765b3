moves:
  - {from: celtiberia, to: tarraconensis, strength: 6}
