moves:
  - {from: elmmoor, to: larkfield}
  - {from: fernholt, to: greyshaw}
