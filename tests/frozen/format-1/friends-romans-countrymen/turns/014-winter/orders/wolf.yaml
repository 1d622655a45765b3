moves:
  - {side: pirates, from: macedon, to: thessaly, strength: 8}
activate:
  nation: parthians
  region: seleucis
