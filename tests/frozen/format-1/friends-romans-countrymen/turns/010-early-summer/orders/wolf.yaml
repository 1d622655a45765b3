moves:
  - {from: liburnia, to: etruria, strength: 1, by: sea}
  - {side: pirates, from: galatia, to: bithynia, strength: 8}
activate:
  nation: arabs
  region: nile-delta
