moves:
  - {from: bramdale, to: ashmere}
  - {from: larkfield, to: wynmoor}
