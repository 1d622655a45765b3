moves:
  - {from: macedon, to: lycia, strength: 1, by: sea}
  - {side: norici, from: macedon, to: thessaly, strength: 5}
standing:
  retreat_if_outnumbered_by: 4
decisions:
  meet/macedon/boar: {retreat: thessalonica}
  meet/attica/boar: {retreat: athens}
  meet/ionia/boar: {retreat: ephesus}
