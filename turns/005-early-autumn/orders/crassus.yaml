# The walls will not hold for another month.
moves:
  - {from: antioch, to: seleucis, strength: 7}
