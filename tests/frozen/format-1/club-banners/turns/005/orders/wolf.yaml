moves:
  - {from: hawmere, to: ivydale}
  - {from: penmere, to: reddale}
