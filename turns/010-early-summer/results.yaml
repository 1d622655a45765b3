dice:
  horde/pirates: 2
  siege/massilia: 3
  siege/athens: 4
decisions:
  meet/attica/lucullus: {retreat: athens}
