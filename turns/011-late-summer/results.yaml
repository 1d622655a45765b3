dice:
  siege/massilia: 4
  siege/athens: 1
decisions:
  prisoners/massilia/pompey: {release: 2, to: etruria}
