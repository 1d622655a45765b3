# The provinces in 110 BC. The rules' own map and tables are lost, so all of this is ours, and is made for play.
# An enemy has its army list's aggression, and a raider the figure beside it.
# `borders`, `anchors` ([longitude, latitude]), `seas` and `off_map` are only for the picture.

provinces:
  farther-spain:
    terrain: arable
    enemies: [iberians, moors]
    raiders: {lusitanians: 3}
    hire: [auxilia, psiloi, cavalry]
    borders: [lusitanians, nearer-spain]
    anchors: [[-8.2, 38.0], [-8.2, 39.6], [-7.6, 40.6], [-6.0, 38.9], [-4.3, 38.7], [-5.7, 39.9], [-5.7, 36.8],
      [-4.0, 37.2], [-6.4, 37.5]]
  nearer-spain:
    terrain: hilly
    enemies: [iberians, pirates]
    raiders: {celtiberians: 3, lusitanians: 3}
    hire: [auxilia, psiloi, cavalry]
    borders: [narbonese-gaul, gauls, farther-spain, lusitanians]
    anchors: [[1.5, 41.6], [-0.4, 41.8], [0.0, 40.6], [2.6, 42.0], [-2.4, 41.35], [-3.6, 40.6], [-4.6, 41.3],
      [-2.0, 40.5], [-0.8, 39.2], [-1.4, 38.0], [-2.4, 38.9], [-2.2, 37.3], [2.9, 39.6]]
  narbonese-gaul:
    terrain: arable
    enemies: [iberians, germans]
    raiders: {gauls: 4, cimbri: 4}
    hire: [cavalry, warband, psiloi]
    borders: [nearer-spain, gauls, cisalpine-gaul]
    anchors: [[2.6, 43.1], [1.7, 43.4], [3.8, 43.9], [5.4, 43.7], [6.4, 43.7], [5.5, 45.0]]
  cisalpine-gaul:
    terrain: arable
    enemies: [gauls, norici]
    raiders: {cimbri: 4}
    hire: [cavalry, warband, auxilia]
    borders: [italy, narbonese-gaul, gauls, norici, illyricum]
    anchors: [[8.0, 44.6], [8.2, 45.4], [9.4, 44.8], [9.3, 45.6], [11.0, 45.4], [11.4, 44.6], [12.6, 45.8],
      [13.6, 45.7]]
  sicily:
    terrain: littoral
    enemies: [slaves, pirates]
    raiders: {numidians: 3}
    hire: [spears, psiloi, auxilia]
    anchors: [[13.0, 37.8], [14.6, 37.3], [15.1, 38.0]]
  africa:
    terrain: dry
    enemies: [numidians, moors]
    raiders: {gaetulians: 3, pirates: 3}
    hire: [light-horse, psiloi, elephant]
    borders: [numidians, gaetulians]
    anchors: [[10.0, 36.6], [9.3, 36.5], [10.2, 35.2], [9.6, 34.2]]
  asia:
    terrain: arable
    enemies: [slaves, bithynians, pontics]
    raiders: {galatians: 4, thracians: 4}
    hire: [cavalry, pikes, psiloi]
    borders: [bithynians, cilicia, galatians]
    anchors: [[27.2, 39.7], [28.3, 39.6], [27.6, 38.3], [28.0, 37.3], [29.7, 38.4], [30.5, 39.0], [29.6, 36.7],
      [30.1, 36.8]]
  cilicia:
    terrain: hilly
    enemies: [isaurians, pirates]
    raiders: {pontics: 4, galatians: 4}
    hire: [auxilia, bows, light-horse]
    borders: [asia, galatians]
    anchors: [[31.3, 37.3], [32.5, 36.7], [34.1, 36.8], [35.5, 37.1]]
  italy:
    consular: true
    terrain: arable
    enemies: [slaves, pirates]
    raiders: {cimbri: 3}
    hire: [cavalry, auxilia]
    borders: [cisalpine-gaul]
    anchors: [[11.2, 43.1], [12.1, 43.2], [13.0, 43.5], [10.7, 43.7], [12.4, 42.1], [13.5, 41.6], [13.6, 42.6],
      [14.5, 41.0], [15.3, 40.5], [14.8, 41.7], [15.9, 41.4], [16.7, 40.9], [17.9, 40.4], [16.0, 40.0], [16.4, 39.2],
      [16.1, 38.3]]
  sardinia:
    consular: true
    terrain: hilly
    enemies: [sards, pirates]
    raiders: {moors: 4}
    hire: [auxilia, psiloi]
    anchors: [[9.0, 39.5], [9.0, 40.6], [9.1, 42.2], [9.1, 41.6]]
  illyricum:
    consular: true
    terrain: hilly
    enemies: [illyrians, pirates]
    raiders: {scordisci: 4}
    hire: [auxilia, light-horse]
    borders: [cisalpine-gaul, norici, scordisci, macedonia]
    anchors: [[15.0, 45.0], [15.9, 44.3], [17.4, 43.6], [18.9, 42.8]]
  macedonia:
    consular: true
    terrain: hilly
    enemies: [thracians, scordisci]
    raiders: {dacians: 4}
    hire: [cavalry, auxilia, psiloi]
    borders: [illyricum, scordisci, thracians]
    anchors: [[19.9, 41.2], [20.5, 39.7], [21.6, 41.1], [22.9, 40.9], [24.0, 41.0], [22.3, 39.6], [21.9, 39.7],
      [23.6, 38.2], [22.7, 38.6], [21.5, 38.65], [22.0, 37.9], [22.4, 37.1], [22.9, 37.6]]

nations:
  iberians: {}
  celtiberians: {army: iberians}
  lusitanians:
    army: iberians
    borders: [nearer-spain, farther-spain, gauls]
    anchors: [[-8.0, 42.6], [-5.9, 42.8], [-3.6, 43.0], [-7.3, 41.8]]
  gauls:
    borders: [narbonese-gaul, nearer-spain, lusitanians, cisalpine-gaul, germans, norici]
    anchors: [[-0.5, 43.8], [0.3, 45.2], [2.3, 45.2], [-2.8, 48.0], [-0.6, 47.2], [-0.2, 48.7], [2.2, 47.4],
      [4.3, 46.7], [6.3, 46.9], [4.5, 48.0], [2.5, 49.9], [4.6, 50.5], [5.8, 49.2], [4.8, 51.3]]
  germans:
    borders: [gauls, cimbri, norici]
    anchors: [[7.6, 51.4], [8.6, 49.9], [8.6, 48.5], [6.6, 52.3]]
  cimbri:
    army: germans
    borders: [germans, norici]
    anchors: [[11.2, 51.2], [11.4, 49.5], [14.0, 49.9], [10.0, 52.2]]
  norici:
    borders: [cisalpine-gaul, gauls, germans, cimbri, illyricum, scordisci]
    anchors: [[9.2, 46.9], [11.0, 47.2], [10.8, 48.0], [13.4, 47.1], [14.6, 47.7], [14.9, 46.6]]
  illyrians: {}
  scordisci:
    army: gauls
    borders: [illyricum, norici, dacians, macedonia, thracians]
    anchors: [[17.2, 47.0], [17.6, 45.5], [19.2, 45.0], [18.3, 46.4], [21.2, 43.6], [21.3, 42.6], [23.6, 43.2],
      [26.6, 43.4]]
  dacians:
    borders: [scordisci]
    anchors: [[22.0, 45.8], [24.2, 46.4], [21.4, 46.8], [24.2, 44.5], [26.6, 44.7], [28.2, 45.0], [27.0, 46.2]]
  thracians:
    borders: [macedonia, scordisci]
    anchors: [[25.0, 42.1], [26.6, 41.4], [28.2, 41.3]]
  bithynians:
    army: thracians
    borders: [asia, pontics, galatians]
    anchors: [[29.7, 40.6], [31.2, 40.7]]
  galatians:
    borders: [asia, bithynians, pontics, cilicia]
    anchors: [[32.5, 39.7], [33.9, 39.9], [32.8, 38.3], [35.0, 38.5], [36.9, 38.5]]
  pontics:
    borders: [bithynians, galatians]
    anchors: [[33.0, 41.3], [34.4, 41.5], [36.2, 40.6], [38.2, 40.3]]
  isaurians: {army: thracians}
  numidians:
    borders: [africa, gaetulians, moors]
    anchors: [[7.4, 36.2], [5.4, 36.1]]
  gaetulians:
    army: numidians
    borders: [africa, numidians, moors]
    anchors: [[7.4, 34.6], [4.8, 34.7]]
  moors:
    borders: [numidians, gaetulians]
    anchors: [[2.6, 35.9], [0.0, 35.2], [-1.6, 34.6], [-5.5, 35.1], [-6.2, 33.9], [-3.8, 34.5]]
  sards: {army: sicels}
  slaves: {}
  pirates: {}

seas:
  atlantic: {name: Ocean, anchors: [[-5, 45.5]]}
  tyrrhenian: {anchors: [[12, 40]]}
  our-sea: {name: Mare Nostrum, anchors: [[19, 34.8]]}
  euxine: {anchors: [[34, 43.2]]}

off_map: [[11.2, 33.0], [13.0, 32.3], [15.0, 31.7], [17.2, 30.8], [18.6, 30.0], [33.2, 35.0], [34.0, 35.3],
  [36.4, 35.9], [37.3, 36.4], [37.6, 35.3], [35.9, 34.1], [36.6, 33.6], [37.2, 34.3], [24.0, 35.3], [25.6, 35.1],
  [20.4, 31.0], [21.5, 32.2], [23.6, 31.8], [25.3, 31.2], [35.0, 31.7], [35.4, 32.6], [34.5, 31.1], [31.0, 30.7],
  [28.3, 30.7], [32.8, 30.6], [33.6, 29.2], [30.9, 28.6], [31.5, 27.0], [32.6, 26.0], [32.6, 28.0], [0.6, 51.2],
  [-0.8, 51.2], [0.4, 52.4], [-2.6, 51.1], [-4.2, 50.6], [-2.4, 52.2], [40.2, 40.7], [42.2, 42.1], [39.3, 38.6],
  [41.2, 38.1], [42.2, 39.8], [39.3, 36.7], [41.2, 36.2], [40.4, 35.3], [35.8, 30.2], [36.6, 31.7], [35.9, 28.6],
  [-8, 31.5], [-5, 32.2], [-2, 32.6], [1, 33.3], [4, 32.9], [7, 32.7], [9.2, 32.0], [11, 30.8], [13.5, 30.0],
  [16, 29.2], [19, 28.3], [22, 29.9], [25, 29.4], [27.5, 28.9], [28.8, 27], [29.8, 25], [32.5, 24], [36, 25],
  [38, 28], [38.5, 30.5], [39, 32.8], [39.2, 34.0], [41.3, 32.6], [42.5, 43.8], [39.5, 44.5], [34, 45.3], [30.4, 47],
  [27.5, 48.2], [24, 48.4], [20.5, 48.6], [17.4, 49], [16.5, 51], [13.5, 52.8], [10, 54], [7.5, 53.8], [-1.2, 54],
  [-4.2, 53.3], [-7.5, 52.8]]
