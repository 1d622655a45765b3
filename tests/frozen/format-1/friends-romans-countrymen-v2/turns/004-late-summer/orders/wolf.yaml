moves:
  - {from: sicily, to: syracuse, strength: 1}
  - {from: sicily, to: bruttium, strength: 2}
