moves:
  - {from: morena, to: contestania, strength: 4}
