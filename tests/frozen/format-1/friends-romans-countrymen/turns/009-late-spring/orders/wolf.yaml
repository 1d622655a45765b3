moves:
  - {from: sardinia, to: narbonensis, strength: 2, by: sea}
  - {side: pirates, from: cilicia, to: galatia, strength: 8}
activate:
  nation: pontics
  region: galatia
decisions:
  meet/venetia/wolf: {retreat: aquileia}
