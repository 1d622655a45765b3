moves:
  - {side: norici, from: venetia, to: liburnia, strength: 5}
activate:
  nation: gauls
  region: provincia
