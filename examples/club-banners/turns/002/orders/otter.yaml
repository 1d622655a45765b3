moves:
  - {from: hawmere, to: ivydale}
