moves:
  - {from: cilicia, to: pamphylia, strength: 1}
  - {from: cilicia, to: tarsus, strength: 1}
activate:
  nation: gauls
  region: liguria
