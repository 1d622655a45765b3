moves:
  - {from: provincia, to: narbonensis, strength: 1}
activate:
  nation: armenians
  region: cappadocia
