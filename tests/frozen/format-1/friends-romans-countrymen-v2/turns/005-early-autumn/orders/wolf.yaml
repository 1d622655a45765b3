moves:
  - {from: bruttium, to: rome, strength: 2, by: sea}
  - {side: pirates, from: epirus, to: macedon, strength: 9}
activate:
  nation: galatians
  region: phrygia
