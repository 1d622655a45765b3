moves:
  - {from: ashmere, to: coldwold}
supports:
  - {from: elmmoor, to: bramdale}
