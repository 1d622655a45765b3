## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  ashmere: {kind: citadel, x: 370, y: 370}
  bramdale: {kind: forest, x: 387, y: 282, borders: [ashmere], roads: [ashmere]}
  coldwold: {kind: forest, x: 458, y: 387, borders: [ashmere, bramdale], roads: [ashmere]}
  dunfield: {kind: forest, x: 353, y: 458, borders: [ashmere, coldwold], roads: [ashmere]}
  elmmoor: {kind: forest, x: 282, y: 353, borders: [ashmere, bramdale, dunfield], roads: [ashmere]}
  fernholt: {kind: town, x: 404, y: 193, borders: [bramdale], roads: [bramdale]}
  greyshaw: {kind: hills, x: 519, y: 269, borders: [bramdale, coldwold, fernholt]}
  hawmere: {kind: town, x: 547, y: 404, borders: [coldwold, greyshaw], roads: [coldwold]}
  ivydale: {kind: hills, x: 471, y: 519, borders: [coldwold, dunfield, hawmere]}
  kingswold: {kind: town, x: 336, y: 547, borders: [dunfield, ivydale], roads: [dunfield]}
  larkfield: {kind: hills, x: 221, y: 471, borders: [dunfield, elmmoor, kingswold]}
  marmoor: {kind: town, x: 193, y: 336, borders: [elmmoor, larkfield], roads: [elmmoor]}
  norholt: {kind: hills, x: 269, y: 221, borders: [bramdale, elmmoor, fernholt, marmoor]}
  oakshaw: {x: 421, y: 105, borders: [fernholt], roads: [fernholt]}
  penmere: {x: 546, y: 166, borders: [fernholt, greyshaw, oakshaw]}
  reddale: {kind: swamp, x: 625, y: 281, borders: [greyshaw, hawmere, penmere]}
  stanwold: {x: 635, y: 421, borders: [hawmere, reddale], roads: [hawmere]}
  thornfield: {x: 574, y: 546, borders: [hawmere, ivydale, stanwold]}
  wynmoor: {kind: swamp, x: 459, y: 625, borders: [ivydale, kingswold, thornfield]}
  ashholt: {x: 319, y: 635, borders: [kingswold, wynmoor], roads: [kingswold]}
  bramshaw: {x: 194, y: 574, borders: [kingswold, larkfield, ashholt]}
  coldmere: {kind: swamp, x: 115, y: 459, borders: [larkfield, marmoor, bramshaw]}
  dundale: {x: 105, y: 319, borders: [marmoor, coldmere], roads: [marmoor]}
  elmwold: {x: 166, y: 194, borders: [marmoor, norholt, dundale]}
  fernfield: {kind: swamp, x: 281, y: 115, borders: [fernholt, norholt, oakshaw, elmwold]}
