moves:
  - {side: thracians, from: attica, to: thessaly, strength: 7}
  - {side: armenians, from: thracia, to: macedon, strength: 9}
activate:
  nation: parthians
  region: seleucis
standing:
  retreat_if_outnumbered_by: 3
