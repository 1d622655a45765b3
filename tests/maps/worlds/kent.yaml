scale: miles
regions:
  darent: {at: [0.2, 51.35], borders: [medway, weald]}
  medway: {at: [0.55, 51.32], borders: [darent, weald, swale], city: {id: rochester, at: [0.5, 51.39]}}
  weald: {at: [0.42, 51.13], borders: [darent, medway, swale, romney]}
  swale: {at: [0.82, 51.27], borders: [medway, weald, stour, romney]}
  romney: {name: Romney Marsh, at: [0.87, 51.04], borders: [weald, swale, downs]}
  stour: {at: [1.08, 51.29], borders: [swale, thanet, downs], city: {id: canterbury, at: [1.08, 51.28]}}
  thanet: {at: [1.35, 51.35], borders: [stour, downs]}
  downs: {at: [1.2, 51.15], borders: [romney, stour, thanet], city: {id: dover, at: [1.31, 51.13]}}
waters:
  the-narrow-sea: {at: [1.35, 50.95]}
