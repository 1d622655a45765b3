activate:
  nation: gauls
  region: provincia
