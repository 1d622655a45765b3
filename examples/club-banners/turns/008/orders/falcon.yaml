moves:
  - {from: oakshaw, to: fernholt}
  - {from: ashmere, to: elmmoor}
