moves:
  - {from: narbonensis, invade: gauls, strength: 10}
activate:
  nation: numidians
  region: zeugitana
