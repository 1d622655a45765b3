dice:
  activate/crassus: 2
decisions:
  meet/narbonensis/caesar: {retreat: provincia}
