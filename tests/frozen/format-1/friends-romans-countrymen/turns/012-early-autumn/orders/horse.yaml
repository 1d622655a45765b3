moves:
  - {from: thracia, to: peloponnese, strength: 1, by: sea}
activate:
  nation: iberians
  region: celtiberia
