moves:
  - {from: stanwold, to: ivydale}
