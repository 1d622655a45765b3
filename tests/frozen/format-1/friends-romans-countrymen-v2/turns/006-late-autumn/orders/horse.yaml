moves:
  - {from: ionia, to: attica, strength: 1, by: sea}
activate:
  nation: numidians
  region: byzacena
