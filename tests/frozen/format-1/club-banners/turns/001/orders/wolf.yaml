moves:
  - {from: oakshaw, to: greyshaw}
