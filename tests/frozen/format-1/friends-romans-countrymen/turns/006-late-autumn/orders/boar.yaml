activate:
  nation: norici
  region: liguria
