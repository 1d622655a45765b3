# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 3: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  sea/boar: 1
  natives/moesia/wolf: 2
  storm/boar: 1
battles:
  - at: moesia
    winner: {side: thracians, lost: 3}
    loser: {side: wolf, lost: 6, general_lost: false, camp_lost: false}
decisions:
  retreat/moesia/wolf: dalmatia
sources:
  sea/boar: seed
  natives/moesia/wolf: seed
  storm/boar: seed
  battle/moesia/thracians/wolf: diced
  retreat/moesia/wolf: caretaker
