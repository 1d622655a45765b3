moves:
  - {from: syracuse, to: leptis}
