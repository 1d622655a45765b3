# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 2: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  natives/cappadocia/boar: 4
  natives/thracians-border/wolf: 3
  activate/boar: 1
battles:
  - at: cappadocia
    winner: {side: galatians, lost: 3}
    loser: {side: boar, lost: 10, general_lost: true, camp_lost: false}
  - at: thracians-border
    winner: {side: wolf, lost: 3}
    loser: {side: thracians, lost: 6, general_lost: false, camp_lost: false}
decisions:
  retreat/cappadocia/boar: cilicia
sources:
  natives/cappadocia/boar: seed
  natives/thracians-border/wolf: seed
  activate/boar: seed
  battle/cappadocia/boar/galatians: diced
  battle/thracians-border/thracians/wolf: diced
  retreat/cappadocia/boar: caretaker
