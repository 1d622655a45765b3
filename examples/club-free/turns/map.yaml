## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  ashmere: {kind: city, x: 280, y: 280}
  bramdale: {kind: forest, x: 297, y: 192, borders: [ashmere]}
  coldwold: {kind: forest, x: 368, y: 297, borders: [ashmere, bramdale]}
  dunfield: {kind: forest, x: 263, y: 368, borders: [ashmere, coldwold]}
  elmmoor: {kind: forest, x: 192, y: 263, borders: [ashmere, bramdale, dunfield]}
  fernholt: {x: 314, y: 103, borders: [bramdale]}
  greyshaw: {kind: hills, x: 429, y: 179, borders: [bramdale, coldwold, fernholt]}
  hawmere: {x: 457, y: 314, borders: [coldwold, greyshaw]}
  ivydale: {kind: hills, x: 381, y: 429, borders: [coldwold, dunfield, hawmere]}
  kingswold: {x: 246, y: 457, borders: [dunfield, ivydale]}
  larkfield: {kind: hills, x: 131, y: 381, borders: [dunfield, elmmoor, kingswold]}
  marmoor: {x: 103, y: 246, borders: [elmmoor, larkfield]}
  norholt: {kind: hills, x: 179, y: 131, borders: [bramdale, elmmoor, fernholt, marmoor]}
