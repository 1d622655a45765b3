moves:
  - {from: attica, to: epirus, strength: 8}
