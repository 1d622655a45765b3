moves:
  - {from: elmmoor, to: bramdale}
