# The parts of the presets' invented names. The two counts in each table share no factor.
shires:
  first: Ash Bram Cold Dun Elm Fern Grey Haw Ivy Kings Lark Mar Nor Oak Pen Red Stan Thorn Wyn
  last: mere dale wold field moor holt shaw
towns:
  first: Alder Black Crow Deep East Fair Glen High Iron Long Mill Nether Old Rook Salt Tarn West
  last: ford wick bury gate ham stead ton
districts:
  first: Apple Birken Chal Dray Even Fox Gars Hazel Ink Kirk Lang Maple Nettle Otter Pick Raven Sedge Thistle Willow
  last: by combe den hurst ley thorpe well worth
cities:
  first: Ak Bel Cor Dem Eph Gal Hel Ist Kyth Lyd Mel Nik Oph Pell Rhod Sel Tyr
  last: ara essos anthe ion ontum
# Sample armies of twelve elements, the general's first.
armies:
  - 2 Cavalry, 6 Blades, 2 Spears, 2 Psiloi
  - 1 Knights, 1 Light Horse, 6 Pikes, 2 Auxilia, 2 Psiloi
  - 1 Chariots, 2 Cavalry, 8 Warband, 1 Psiloi
  - 1 Cavalry, 9 Spears, 2 Psiloi
  - 2 Cavalry, 1 Elephants, 2 Light Horse, 3 Spears, 2 Auxilia, 2 Psiloi
  - 3 Cavalry, 2 Light Horse, 4 Bows, 3 Auxilia
