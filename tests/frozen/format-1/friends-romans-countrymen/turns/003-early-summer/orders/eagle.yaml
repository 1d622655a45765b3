moves:
  - {from: gauls-border, to: aquitania, strength: 6}
activate:
  nation: thracians
  region: macedon
