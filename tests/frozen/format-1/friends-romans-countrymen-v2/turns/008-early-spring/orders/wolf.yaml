moves:
  - {from: rome, to: bruttium, strength: 2, by: sea}
activate:
  nation: norici
  region: venetia
