moves:
  - {from: larkfield, to: elmmoor}
