regions:
  frostmark: {x: 30, y: 10, terrain: snow, borders: [ironpeaks, greenwood]}
  ironpeaks: {x: 50, y: 12, terrain: mountains, borders: [frostmark, greenwood, crownlands, eastmarch]}
  greenwood: {x: 28, y: 28, terrain: forest, borders: [frostmark, ironpeaks, crownlands, westshire, fens]}
  westshire: {x: 10, y: 34, borders: [greenwood, fens]}
  crownlands: {x: 48, y: 32, borders: [ironpeaks, greenwood, eastmarch, fens, red-waste], city: {id: highkeep}}
  eastmarch: {x: 68, y: 26, terrain: hills, borders: [ironpeaks, crownlands, red-waste], seas: [far-isle]}
  fens: {x: 30, y: 48, terrain: swamp, borders: [westshire, greenwood, crownlands]}
  red-waste: {x: 62, y: 48, terrain: desert, borders: [crownlands, eastmarch]}
  far-isle: {x: 94, y: 42}
