moves:
  - {from: macedon, to: thessaly, strength: 3}
activate: {nation: parthians, region: seleucis}
