moves:
  - {from: kingswold, to: ivydale}
