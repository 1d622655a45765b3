moves:
  - {from: fernholt, to: coldwold}
  - {from: oakshaw, to: norholt}
