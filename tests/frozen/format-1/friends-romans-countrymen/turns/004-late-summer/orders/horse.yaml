moves:
  - {from: galatia, to: cappadocia, strength: 1}
  - {from: galatia, invade: pontics, strength: 7}
activate:
  nation: thracians
  region: epirus
decisions:
  meet/seleucis/horse: {retreat: antioch}
