moves:
  - {from: bramdale, to: ashmere}
  - {from: greyshaw, to: hawmere}
