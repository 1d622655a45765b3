moves:
  - {from: thessaly, to: epirus, strength: 3}
