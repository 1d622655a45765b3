moves:
  - {from: latium, to: rome, strength: 1}
  - {from: latium, to: campania, strength: 1}
