moves:
  - {from: belgica, to: celtica, strength: 6}
activate:
  nation: pontics
  region: galatia
