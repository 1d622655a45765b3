moves:
  - {from: thessaly, to: lycia, strength: 3, by: sea}
decisions:
  meet/macedon/boar: {retreat: thessalonica}
