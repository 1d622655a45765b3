moves:
  - {from: latium, to: etruria, strength: 4}
activate: {nation: norici, region: venetia}
