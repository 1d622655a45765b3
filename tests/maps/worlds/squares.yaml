grid:
  squares: |
    f f . h m m . ~
    f . c . h . . ~
    . . . . . c ~ ~
    s s . f f . . ~
    ~ s c . . d d .
    ~ ~ . . d d c .
  names: {c2: Aldwick, f3: Port Royal, c5: Fenby, g6: Oasis, d4: The Chase, e4: The Chase, h2: East Sea}
regions:
