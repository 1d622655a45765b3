activate:
  nation: pirates
  region: tarraconensis
