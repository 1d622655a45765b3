moves:
  - {from: oakshaw, to: fernholt}
