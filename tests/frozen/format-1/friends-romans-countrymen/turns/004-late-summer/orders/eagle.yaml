moves:
  - {from: aquitania, to: armorica, strength: 6}
activate:
  nation: norici
  region: venetia
