# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 1: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  natives/galatians-border/cyd: 3
battles:
  - at: galatians-border
    winner: {side: cyd, lost: 1}
    loser: {side: galatians, lost: 10, general_lost: false, camp_lost: false}
rulings:
  - {why: The orders were reopened. Ann's mail was late.}
sources:
  natives/galatians-border/cyd: seed
  battle/galatians-border/cyd/galatians: diced
