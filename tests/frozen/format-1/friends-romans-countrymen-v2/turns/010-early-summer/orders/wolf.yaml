moves:
  - {side: pirates, from: mysia, to: phrygia, strength: 9}
activate:
  nation: gauls
  region: provincia
standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [boar]
