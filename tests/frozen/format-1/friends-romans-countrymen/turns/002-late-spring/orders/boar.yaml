moves:
  - {from: mysia, to: thracia, strength: 6}
