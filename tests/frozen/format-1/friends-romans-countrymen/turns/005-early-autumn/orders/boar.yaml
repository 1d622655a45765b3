activate:
  nation: norici
  region: liburnia
