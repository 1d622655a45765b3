moves:
  - {from: attica, to: athens, strength: 1}
  - {from: attica, to: peloponnese, strength: 1}
