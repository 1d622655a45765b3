moves:
  - {from: campania, to: apulia, strength: 1}
