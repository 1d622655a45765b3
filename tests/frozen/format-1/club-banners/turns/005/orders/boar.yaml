moves:
  - {from: bramdale, to: elmmoor}
supports:
  - {from: thornfield, to: kingswold}
