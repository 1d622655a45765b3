activate:
  nation: pontics
  region: cappadocia
