## The map: a letter for each hex. Change it as you like, and then run `fasti check`.
##   .  plain    f  forest    h  hills    m  mountains    d  desert    s  swamp    c  city    ~  sea
## A hex is called by its column and row, as in a spreadsheet, unless it is under `names`.
## What each terrain is worth is under `kinds` in campaign.yaml.

grid:
  hexes: |
    ~ ~ ~ ~ ~ ~ ~ ~ ~
     ~ ~ c . . . ~ ~ ~
    ~ ~ . h f c . ~ ~
     ~ . h h . . f ~ ~
    ~ . c . . f . c ~
     ~ f . . h . f ~ ~
    ~ ~ . . h c . ~ ~
     ~ ~ c . . . ~ ~ ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~
  names: {h5: Alderford, c8: Blackwick, c2: Crowbury, f7: Deepgate, c5: Eastham, f3: Fairstead}
