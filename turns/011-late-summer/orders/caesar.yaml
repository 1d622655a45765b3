moves:
  - {from: latium, to: campania, strength: 1}
