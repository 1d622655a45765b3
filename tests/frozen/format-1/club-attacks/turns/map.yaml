## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  alderford: {kind: fortress, x: 370, y: 370}
  blackwick: {kind: town, x: 455, y: 340, roads: [alderford]}
  crowbury: {kind: town, x: 353, y: 458, roads: [alderford]}
  deepgate: {kind: town, x: 302, y: 311, roads: [alderford]}
  eastham: {kind: village, x: 488, y: 234, roads: [blackwick]}
  fairstead: {kind: village, x: 547, y: 404, roads: [blackwick, glenton]}
  glenton: {kind: village, x: 429, y: 540, roads: [crowbury]}
  highford: {kind: village, x: 252, y: 506, roads: [crowbury, ironwick]}
  ironwick: {kind: village, x: 193, y: 336, roads: [deepgate]}
  longbury: {kind: village, x: 311, y: 200, roads: [deepgate, eastham]}
  millgate: {kind: town, x: 546, y: 166, roads: [eastham, netherham]}
  netherham: {kind: fortress, x: 635, y: 421, roads: [fairstead, oldstead]}
  oldstead: {kind: town, x: 459, y: 625, roads: [glenton, rookton]}
  rookton: {kind: fortress, x: 194, y: 574, roads: [highford, saltford]}
  saltford: {kind: town, x: 105, y: 319, roads: [ironwick, tarnwick]}
  tarnwick: {kind: fortress, x: 281, y: 115, roads: [longbury, millgate]}

regions:
  millgate-march: {places: [millgate, netherham, eastham, fairstead, blackwick], score: 2, income: 3 gold}
  oldstead-march: {places: [oldstead, rookton, glenton, highford, crowbury], score: 2, income: 3 gold}
  saltford-march: {places: [saltford, tarnwick, ironwick, longbury, deepgate], score: 2, income: 3 gold}
