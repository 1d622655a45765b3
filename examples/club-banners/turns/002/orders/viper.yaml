moves:
  - {from: marmoor, to: norholt}
