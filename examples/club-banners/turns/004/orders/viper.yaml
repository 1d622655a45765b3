moves:
  - {from: elmmoor, to: ashmere}
  - {from: norholt, to: fernholt}
