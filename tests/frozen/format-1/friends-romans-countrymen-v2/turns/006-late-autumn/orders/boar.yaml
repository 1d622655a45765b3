moves:
  - {from: thessalonica, to: epirus, strength: 1}
  - {from: lycia, to: phrygia, strength: 2}
attach:
  lycia: asia
