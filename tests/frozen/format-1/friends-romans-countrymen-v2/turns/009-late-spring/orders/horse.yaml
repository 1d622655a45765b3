activate:
  nation: norici
  region: venetia
