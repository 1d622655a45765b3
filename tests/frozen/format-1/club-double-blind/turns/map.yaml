## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  appleby: {kind: citadel, x: 460, y: 460}
  birkencombe: {kind: hills, x: 477, y: 372, borders: [appleby], roads: [appleby]}
  chalden: {kind: hills, x: 548, y: 477, borders: [appleby, birkencombe], roads: [appleby]}
  drayhurst: {kind: hills, x: 443, y: 548, borders: [appleby, chalden], roads: [appleby]}
  evenley: {kind: hills, x: 372, y: 443, borders: [appleby, birkencombe, drayhurst], roads: [appleby]}
  foxthorpe: {kind: town, x: 494, y: 283, borders: [birkencombe], roads: [birkencombe]}
  garswell: {kind: forest, x: 609, y: 359, borders: [birkencombe, chalden, foxthorpe]}
  hazelworth: {kind: town, x: 637, y: 494, borders: [chalden, garswell], roads: [chalden]}
  inkby: {kind: forest, x: 561, y: 609, borders: [chalden, drayhurst, hazelworth]}
  kirkcombe: {kind: town, x: 426, y: 637, borders: [drayhurst, inkby], roads: [drayhurst]}
  langden: {kind: forest, x: 311, y: 561, borders: [drayhurst, evenley, kirkcombe]}
  maplehurst: {kind: town, x: 283, y: 426, borders: [evenley, langden], roads: [evenley]}
  nettleley: {kind: forest, x: 359, y: 311, borders: [birkencombe, evenley, foxthorpe, maplehurst]}
  otterthorpe: {x: 511, y: 195, borders: [foxthorpe], roads: [foxthorpe]}
  pickwell: {kind: swamp, x: 636, y: 256, borders: [foxthorpe, garswell, otterthorpe]}
  ravenworth: {x: 715, y: 371, borders: [garswell, hazelworth, pickwell]}
  sedgeby: {x: 725, y: 511, borders: [hazelworth, ravenworth], roads: [hazelworth]}
  thistlecombe: {kind: swamp, x: 664, y: 636, borders: [hazelworth, inkby, sedgeby]}
  willowden: {x: 549, y: 715, borders: [inkby, kirkcombe, thistlecombe]}
  applehurst: {x: 409, y: 725, borders: [kirkcombe, willowden], roads: [kirkcombe]}
  birkenley: {kind: swamp, x: 284, y: 664, borders: [kirkcombe, langden, applehurst]}
  chalthorpe: {x: 205, y: 549, borders: [langden, maplehurst, birkenley]}
  draywell: {x: 195, y: 409, borders: [maplehurst, chalthorpe], roads: [maplehurst]}
  evenworth: {kind: swamp, x: 256, y: 284, borders: [maplehurst, nettleley, draywell]}
  foxby: {x: 371, y: 205, borders: [foxthorpe, nettleley, otterthorpe, evenworth]}
  garscombe: {x: 527, y: 106, borders: [otterthorpe], roads: [otterthorpe]}
  hazelden: {kind: forest, x: 658, y: 159, borders: [otterthorpe, pickwell, garscombe]}
  inkhurst: {kind: town, x: 758, y: 258, borders: [pickwell, ravenworth, hazelden]}
  kirkley: {kind: hills, x: 813, y: 387, borders: [ravenworth, sedgeby, inkhurst]}
  langthorpe: {x: 814, y: 527, borders: [sedgeby, kirkley], roads: [sedgeby]}
  maplewell: {kind: forest, x: 761, y: 658, borders: [sedgeby, thistlecombe, langthorpe]}
  nettleworth: {kind: town, x: 662, y: 758, borders: [thistlecombe, willowden, maplewell]}
  otterby: {kind: hills, x: 533, y: 813, borders: [willowden, applehurst, nettleworth]}
  pickcombe: {x: 393, y: 814, borders: [applehurst, otterby], roads: [applehurst]}
  ravenden: {kind: forest, x: 262, y: 761, borders: [applehurst, birkenley, pickcombe]}
  sedgehurst: {kind: town, x: 162, y: 662, borders: [birkenley, chalthorpe, ravenden]}
  thistleley: {kind: hills, x: 107, y: 533, borders: [chalthorpe, draywell, sedgehurst]}
  willowthorpe: {x: 106, y: 393, borders: [draywell, thistleley], roads: [draywell]}
  applewell: {kind: forest, x: 159, y: 262, borders: [draywell, evenworth, willowthorpe]}
  birkenworth: {kind: town, x: 258, y: 162, borders: [evenworth, foxby, applewell]}
  chalby: {kind: hills, x: 387, y: 107, borders: [otterthorpe, foxby, garscombe, birkenworth]}
