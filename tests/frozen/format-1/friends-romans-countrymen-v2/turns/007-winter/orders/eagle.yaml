activate:
  nation: numidians
  region: byzacena
