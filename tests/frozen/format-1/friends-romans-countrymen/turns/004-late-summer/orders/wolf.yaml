moves:
  - {from: venetia, to: liguria, strength: 1}
  - {side: pirates, from: phoenicia, to: seleucis, strength: 8}
activate:
  nation: pontics
  region: galatia
standing:
  retreat_if_outnumbered_by: 4
decisions:
  meet/macedon/wolf: {retreat: thessalonica}
