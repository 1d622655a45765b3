moves:
  - {from: greyshaw, to: fernholt}
