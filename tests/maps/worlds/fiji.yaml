regions:
  ba: {at: [177.65, -17.65], borders: [nadroga, rewa]}
  nadroga: {at: [177.7, -18.05], borders: [ba, rewa]}
  rewa: {at: [178.3, -17.85], borders: [ba, nadroga], seas: [kadavu, lomaiviti], city: {id: bau, at: [178.58, -17.97]}}
  kadavu: {at: [178.25, -19.02]}
  lomaiviti: {at: [179.3, -18.02], seas: [lau]}
  bua: {at: [178.8, -16.8], borders: [macuata], seas: [ba]}
  macuata: {at: [179.35, -16.45], borders: [bua, cakaudrove]}
  cakaudrove: {anchors: [[179.75, -16.65], [-179.97, -16.85]], borders: [macuata], seas: [lau]}
  lau: {anchors: [[-178.79, -18.2], [-178.97, -17.2]]}
waters:
  koro-sea: {at: [179.9, -17.6]}
