activate:
  nation: gauls
  region: liguria
