regions:
  jutland: {anchors: [[9.2, 56.6], [9.3, 55.2]], seas: [zealand, viken], city: {id: hedeby, at: [9.57, 54.49]}}
  zealand: {at: [11.8, 55.5], seas: [scania]}
  scania: {anchors: [[13.6, 55.9], [14.6, 56.6]], borders: [gautland]}
  gautland: {anchors: [[13.0, 58.1], [15.4, 58.1]], borders: [scania, viken, svealand]}
  svealand: {anchors: [[17.2, 59.8], [14.8, 60.3]], borders: [gautland, viken, jamtland, helsingland], seas: [finland, gotland], city: {id: uppsala, at: [17.64, 59.86]}}
  gotland: {at: [18.5, 57.5]}
  viken: {anchors: [[10.8, 60.0], [8.7, 59.2], [11.0, 61.2]], borders: [gautland, svealand, hordaland, trondelag, jamtland]}
  hordaland: {anchors: [[6.3, 59.2], [6.4, 61.2]], borders: [viken, trondelag]}
  trondelag: {name: Trøndelag, anchors: [[9.0, 62.7], [11.6, 64.0]], borders: [hordaland, viken, jamtland, halogaland], city: {id: nidaros, at: [10.4, 63.43]}}
  jamtland: {name: Jämtland, at: [14.4, 63.0], borders: [viken, trondelag, svealand, helsingland, halogaland]}
  helsingland: {anchors: [[17.0, 62.2], [19.0, 64.3]], borders: [svealand, jamtland, halogaland, kvenland]}
  halogaland: {name: Hålogaland, anchors: [[14.0, 66.0], [17.2, 68.3]], borders: [trondelag, jamtland, helsingland, kvenland, finnmark]}
  finnmark: {anchors: [[22.5, 69.3], [27.5, 69.8]], borders: [halogaland, kvenland]}
  kvenland: {anchors: [[21.5, 66.4], [26.0, 65.8]], borders: [helsingland, halogaland, finnmark, finland]}
  finland: {anchors: [[23.0, 61.0], [24.0, 63.2], [26.5, 61.5]], borders: [kvenland]}
waters:
  norwegian-sea: {at: [5.0, 66.5]}
  baltic-sea: {at: [18.3, 55.8]}
