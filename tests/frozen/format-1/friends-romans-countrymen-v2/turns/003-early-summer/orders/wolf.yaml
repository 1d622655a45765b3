moves:
  - {from: zeugitana, to: sicily, strength: 4, by: sea}
activate:
  nation: pirates
  region: epirus
