moves:
  - {side: norici, from: etruria, to: venetia, strength: 5}
activate:
  nation: parthians
  region: seleucis
standing:
  retreat_if_outnumbered_by: 2
