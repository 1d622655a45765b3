moves:
  - {from: bramdale, to: kingswold}
  - {from: larkfield, to: wynmoor}
