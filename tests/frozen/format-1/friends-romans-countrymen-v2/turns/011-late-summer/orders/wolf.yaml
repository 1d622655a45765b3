moves:
  - {from: attica, to: ionia, strength: 1, by: sea}
  - {side: pirates, from: phrygia, to: mysia, strength: 9}
activate:
  nation: norici
  region: venetia
