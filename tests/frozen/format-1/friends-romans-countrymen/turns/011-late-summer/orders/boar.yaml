moves:
  - {side: norici, from: dalmatia, to: epirus, strength: 5}
activate:
  nation: parthians
  region: seleucis
standing:
  retreat_if_outnumbered_by: 2
  at_peace_with: [wolf]
