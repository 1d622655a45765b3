## The map: a letter for each hex. Change it as you like, and then run `fasti check`.
##   .  plain    f  forest    h  hills    m  mountains    d  desert    s  swamp    c  city    ~  sea
## A hex is called by its column and row, as in a spreadsheet, unless it is under `names`.
## What each terrain is worth is under `kinds` in campaign.yaml.

grid:
  hexes: |
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
     ~ ~ ~ . . . c h ~ ~ ~
    ~ ~ ~ h f f . h . ~ ~
     ~ ~ c h c . f . . ~ ~
    ~ ~ f . . f . c h h ~
     ~ f . c h . f f h c ~
    ~ ~ . . h . . c . h ~
     ~ ~ c . c . f . . ~ ~
    ~ ~ ~ . . . . h . ~ ~
     ~ ~ ~ . f . c . ~ ~ ~
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
  names: {j6: Alderford, g10: Blackwick, c8: Crowbury, c4: Deepgate, g2: Eastham, h7: Fairstead, e8: Glenton, d6: Highford, e4: Ironwick, h5: Longbury}
