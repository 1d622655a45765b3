moves:
  - {side: norici, from: thessaly, to: epirus, strength: 5}
