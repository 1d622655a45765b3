moves:
  - {from: liguria, to: sardinia, strength: 3, by: sea}
activate:
  nation: galatians
  region: phrygia
