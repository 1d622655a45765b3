activate:
  nation: slaves
  region: sicily
