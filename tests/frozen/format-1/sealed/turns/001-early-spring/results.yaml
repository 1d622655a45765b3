# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 1: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  natives/iberians-border/eagle: 6
  natives/thracians-border/wolf: 5
  natives/galatians-border/boar: 1
battles:
  - at: iberians-border
    winner: {side: iberians, lost: 2}
    loser: {side: eagle, lost: 9, general_lost: true, camp_lost: false}
  - at: thracians-border
    winner: {side: thracians, lost: 4}
    loser: {side: wolf, lost: 9, general_lost: false, camp_lost: false}
  - at: galatians-border
    winner: {side: boar, lost: 3}
    loser: {side: galatians, lost: 8, general_lost: false, camp_lost: false}
sources:
  natives/iberians-border/eagle: seed
  natives/thracians-border/wolf: seed
  natives/galatians-border/boar: seed
  battle/iberians-border/eagle/iberians: diced
  battle/thracians-border/thracians/wolf: diced
  battle/galatians-border/boar/galatians: diced
