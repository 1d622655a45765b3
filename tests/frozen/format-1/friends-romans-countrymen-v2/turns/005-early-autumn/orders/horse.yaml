attach:
  lycia: galatia
