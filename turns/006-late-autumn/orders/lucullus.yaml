moves:
  - {from: mysia, to: ionia, strength: 1}
  - {from: mysia, to: phrygia, strength: 1}
