moves:
  - {from: ionia, to: ephesus, strength: 1}
  - {from: mysia, to: ionia, strength: 1}
  - {side: parthians, from: cilicia, to: pamphylia, strength: 5}
