moves:
  - {from: thornfield, to: kingswold}
  - {from: ashmere, to: bramdale}
