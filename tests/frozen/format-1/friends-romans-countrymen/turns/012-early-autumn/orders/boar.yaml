moves:
  - {from: epirus, to: sicily, strength: 1, by: sea}
  - {side: norici, from: epirus, to: macedon, strength: 5}
decisions:
  meet/ionia/boar: {retreat: ephesus}
