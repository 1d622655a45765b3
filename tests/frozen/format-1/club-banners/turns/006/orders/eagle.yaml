moves:
  - {from: ivydale, to: reddale}
  - {from: elmmoor, to: fernholt}
