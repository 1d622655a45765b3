moves:
  - {from: ivydale, to: dunfield}
