moves:
  - {from: thessaly, to: attica, strength: 3}
activate: {nation: parthians, region: seleucis}
