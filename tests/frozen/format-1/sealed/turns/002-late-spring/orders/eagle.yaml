moves:
  - {from: lusitania, to: morena, strength: 4}
activate:
  nation: thracians
  region: epirus
