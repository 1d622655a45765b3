moves:
  - {from: galatians-border, to: cappadocia, strength: 10}
activate:
  nation: pirates
  region: baetica
