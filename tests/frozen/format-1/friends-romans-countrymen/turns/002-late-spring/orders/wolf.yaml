moves:
  - {from: thracians-border, to: moesia, strength: 9}
activate:
  nation: pirates
  region: phoenicia
