moves:
  - {from: liguria, to: venetia, strength: 1}
