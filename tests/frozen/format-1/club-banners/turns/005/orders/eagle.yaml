moves:
  - {from: kingswold, to: ivydale}
  - {from: larkfield, via: [elmmoor], to: bramdale}
