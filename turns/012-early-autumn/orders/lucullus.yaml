moves:
  - {from: thessaly, to: attica, strength: 3}
  - {from: athens, to: attica, strength: 2}
