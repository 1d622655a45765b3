moves:
  - {from: phrygia, to: mysia, strength: 1}
