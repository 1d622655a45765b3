## The map. Rename, add and take out places as you like, and then run `fasti check`.
## A place's id is what orders call it; add `name` to print something else.
##   kind: one of the `kinds` in campaign.yaml.
##   x, y: where it is drawn. Or give `at: [longitude, latitude]` for the real world, or no place at all.
##   borders, roads, seas, rough: what it is joined to, and how. List a link at one end only.
## A place can also have any number that a kind can, such as `score: 3` or `note: Fight across a river.`

places:
  akara: {kind: island, x: 370, y: 370}
  belessos: {kind: port, x: 444, y: 319, seas: [akara]}
  coranthe: {kind: port, x: 421, y: 444, seas: [akara]}
  darion: {kind: port, x: 296, y: 421, seas: [akara]}
  ephontum: {kind: port, x: 319, y: 296, seas: [akara]}
  galara: {x: 469, y: 220, roads: [belessos]}
  helessos: {x: 546, y: 333, roads: [belessos, istanthe]}
  istanthe: {x: 520, y: 469, roads: [coranthe]}
  kalion: {x: 407, y: 546, roads: [coranthe, lydontum]}
  lydontum: {x: 271, y: 520, roads: [darion]}
  merara: {x: 194, y: 407, roads: [darion, nikessos]}
  nikessos: {x: 220, y: 271, roads: [ephontum]}
  ophanthe: {x: 333, y: 194, roads: [ephontum, galara]}
  pelion: {x: 593, y: 218, roads: [galara, helessos]}
  rhodontum: {x: 522, y: 593, roads: [istanthe, kalion]}
  selara: {x: 147, y: 522, roads: [lydontum, merara]}
  tyressos: {x: 218, y: 147, roads: [nikessos, ophanthe]}
