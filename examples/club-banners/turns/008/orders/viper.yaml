moves:
  - {from: elmmoor, to: ashmere}
  - {from: ivydale, to: wynmoor}
  - {from: hawmere, to: coldwold}
