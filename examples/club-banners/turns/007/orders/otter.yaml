moves:
  - {from: ivydale, to: dunfield}
  - {from: stanwold, via: [hawmere], to: coldwold}
