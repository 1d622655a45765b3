## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  ashmere: {kind: citadel, x: 370, y: 370}
  bramdale: {kind: forest, x: 387, y: 282, borders: [ashmere], roads: [ashmere]}
  coldwold: {kind: forest, x: 438, y: 429, borders: [ashmere], roads: [ashmere]}
  dunfield: {kind: forest, x: 285, y: 400, borders: [ashmere], roads: [ashmere]}
  elmmoor: {kind: town, x: 404, y: 193, borders: [bramdale], roads: [bramdale]}
  fernholt: {kind: hills, x: 540, y: 311, borders: [bramdale, coldwold, elmmoor]}
  greyshaw: {kind: town, x: 506, y: 488, borders: [coldwold, fernholt], roads: [coldwold]}
  hawmere: {kind: hills, x: 336, y: 547, borders: [coldwold, dunfield, greyshaw]}
  ivydale: {kind: town, x: 200, y: 429, borders: [dunfield, hawmere], roads: [dunfield]}
  kingswold: {kind: hills, x: 234, y: 252, borders: [bramdale, dunfield, elmmoor, ivydale]}
  larkfield: {x: 421, y: 105, borders: [elmmoor], roads: [elmmoor]}
  marmoor: {x: 579, y: 199, borders: [elmmoor, fernholt, larkfield]}
  norholt: {kind: swamp, x: 640, y: 374, borders: [fernholt, greyshaw, marmoor]}
  oakshaw: {x: 574, y: 546, borders: [greyshaw, norholt], roads: [greyshaw]}
  penmere: {x: 413, y: 637, borders: [greyshaw, hawmere, oakshaw]}
  reddale: {kind: swamp, x: 232, y: 602, borders: [hawmere, ivydale, penmere]}
  stanwold: {x: 115, y: 459, borders: [ivydale, reddale], roads: [ivydale]}
  thornfield: {x: 118, y: 274, borders: [ivydale, kingswold, stanwold]}
  wynmoor: {kind: swamp, x: 238, y: 134, borders: [elmmoor, kingswold, larkfield, thornfield]}
