moves:
  - {from: corsica, to: tarraconensis, strength: 1, by: sea}
activate:
  nation: numidians
  region: byzacena
