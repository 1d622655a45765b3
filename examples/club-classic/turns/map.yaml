## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  akara: {kind: island, x: 440, y: 440}
  belessos: {kind: port, x: 557, y: 330, seas: [akara]}
  coranthe: {kind: port, x: 580, y: 517, seas: [akara]}
  demion: {kind: port, x: 410, y: 597, seas: [akara]}
  ephontum: {kind: port, x: 281, y: 460, seas: [akara]}
  galara: {kind: port, x: 372, y: 295, seas: [akara]}
  helessos: {x: 560, y: 221, roads: [belessos]}
  istanthe: {x: 666, y: 334, roads: [belessos, kythion]}
  kythion: {x: 686, y: 487, roads: [coranthe]}
  lydontum: {x: 611, y: 622, roads: [coranthe, melara]}
  melara: {x: 471, y: 688, roads: [demion]}
  nikessos: {x: 320, y: 659, roads: [demion, ophanthe]}
  ophanthe: {x: 214, y: 546, roads: [ephontum]}
  pellion: {x: 194, y: 393, roads: [ephontum, rhodontum]}
  rhodontum: {x: 269, y: 258, roads: [galara]}
  selara: {x: 409, y: 192, roads: [galara, helessos]}
  tyressos: {x: 688, y: 207, roads: [helessos, istanthe]}
  akanthe: {x: 738, y: 604, roads: [kythion, lydontum]}
  belion: {x: 376, y: 774, roads: [melara, nikessos]}
  corontum: {x: 103, y: 483, roads: [ophanthe, pellion]}
  demara: {x: 295, y: 132, roads: [rhodontum, selara]}
