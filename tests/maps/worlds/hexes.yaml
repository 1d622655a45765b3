grid:
  hexes: |
    ~ ~ . f f m m h ~
     ~ . . f h m h . ~
    ~ . c . . h . c ~
     ~ ~ . s . . f f ~
    ~ . . s ~ . f . ~
     ~ d d . ~ ~ c ~ ~
    ~ ~ d c ~ ~ ~ ~ ~
  impassable: [mountains]
  names: {c3: Westhaven, h3: Highgate, d7: Sandport, g6: Tidewatch, d1: Old Wood, e1: Old Wood, d2: Old Wood, g7: Grey Sea}
regions:
