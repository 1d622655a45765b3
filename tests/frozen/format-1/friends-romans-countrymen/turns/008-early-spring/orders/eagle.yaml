moves:
  - {from: provincia, to: corsica, strength: 3, by: sea}
activate:
  nation: thracians
  region: dalmatia
