moves:
  - {from: antioch, to: seleucis, strength: 1}
activate:
  nation: thracians
  region: epirus
