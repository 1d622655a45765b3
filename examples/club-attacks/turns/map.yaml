## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  alderford: {kind: fortress, x: 370, y: 370}
  blackwick: {kind: town, x: 444, y: 319, roads: [alderford]}
  crowbury: {kind: town, x: 421, y: 444, roads: [alderford]}
  deepgate: {kind: town, x: 296, y: 421, roads: [alderford]}
  eastham: {kind: town, x: 319, y: 296, roads: [alderford]}
  fairstead: {kind: village, x: 469, y: 220, roads: [blackwick]}
  glenton: {kind: village, x: 546, y: 333, roads: [blackwick, highford]}
  highford: {kind: village, x: 520, y: 469, roads: [crowbury]}
  ironwick: {kind: village, x: 407, y: 546, roads: [crowbury, longbury]}
  longbury: {kind: village, x: 271, y: 520, roads: [deepgate]}
  millgate: {kind: village, x: 194, y: 407, roads: [deepgate, netherham]}
  netherham: {kind: village, x: 220, y: 271, roads: [eastham]}
  oldstead: {kind: village, x: 333, y: 194, roads: [eastham, fairstead]}
  rookton: {kind: town, x: 518, y: 144, roads: [fairstead, saltford]}
  saltford: {kind: fortress, x: 634, y: 315, roads: [glenton, tarnwick]}
  tarnwick: {kind: town, x: 596, y: 518, roads: [highford, westbury]}
  westbury: {kind: fortress, x: 425, y: 634, roads: [ironwick, aldergate]}
  aldergate: {kind: town, x: 222, y: 596, roads: [longbury, blackham]}
  blackham: {kind: fortress, x: 106, y: 425, roads: [millgate, crowstead]}
  crowstead: {kind: town, x: 144, y: 222, roads: [netherham, deepton]}
  deepton: {kind: fortress, x: 315, y: 106, roads: [oldstead, rookton]}

regions:
  rookton-march: {places: [rookton, saltford, fairstead, glenton, blackwick], score: 2, income: 3 gold}
  tarnwick-march: {places: [tarnwick, westbury, highford, ironwick, crowbury], score: 2, income: 3 gold}
  aldergate-march: {places: [aldergate, blackham, longbury, millgate, deepgate], score: 2, income: 3 gold}
  crowstead-march: {places: [crowstead, deepton, netherham, oldstead, eastham], score: 2, income: 3 gold}
