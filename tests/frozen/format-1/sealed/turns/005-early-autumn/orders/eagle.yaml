moves:
  - {from: tarraconensis, to: narbonensis, strength: 1, by: sea}
activate:
  nation: pirates
  region: thessaly
