moves:
  - {from: stanwold, to: ivydale}
  - {from: thornfield, to: wynmoor}
