moves:
  - {from: coldwold, to: hawmere}
  - {from: oakshaw, to: penmere}
