moves:
  - {from: greyshaw, to: coldwold}
  - {from: larkfield, to: kingswold}
