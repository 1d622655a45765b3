moves:
  - {from: apulia, to: brundisium, strength: 1}
