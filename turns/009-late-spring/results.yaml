dice:
  activate/crassus: 6
  siege/massilia: 2
decisions:
  meet/provincia/caesar: {retreat: massilia}
