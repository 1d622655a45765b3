moves:
  - {from: cilicia, to: pamphylia, strength: 6}
activate: {nation: pirates, region: attica}
decisions:
  meet/pamphylia/crassus: attack
