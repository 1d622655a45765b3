activate:
  nation: galatians
  region: cilicia
