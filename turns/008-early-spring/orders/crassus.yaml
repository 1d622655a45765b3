moves:
  - {from: seleucis, to: cilicia, strength: 7}
activate: {nation: pirates, region: attica}
