## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  ashmere: {kind: city, x: 280, y: 280}
  bramdale: {kind: forest, x: 297, y: 192, borders: [ashmere]}
  coldwold: {kind: forest, x: 348, y: 339, borders: [ashmere]}
  dunfield: {kind: forest, x: 195, y: 310, borders: [ashmere]}
  elmmoor: {x: 314, y: 103, borders: [bramdale]}
  fernholt: {kind: hills, x: 450, y: 221, borders: [bramdale, coldwold, elmmoor]}
  greyshaw: {x: 416, y: 398, borders: [coldwold, fernholt]}
  hawmere: {kind: hills, x: 246, y: 457, borders: [coldwold, dunfield, greyshaw]}
  ivydale: {x: 110, y: 339, borders: [dunfield, hawmere]}
  kingswold: {kind: hills, x: 144, y: 162, borders: [bramdale, dunfield, elmmoor, ivydale]}
