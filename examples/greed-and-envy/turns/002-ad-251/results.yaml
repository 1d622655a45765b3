battles:
  - at: west
    winner: {side: chrocus}
    loser: {side: gallienus}
    season: winter
    report: rhine.md
  - at: east
    winner: {side: zanticus}
    loser: {side: valerian}
    season: autumn
dice:
  event-kind/3: 3
  event-reach/3: 3
  event-nations/3: [valerian, gallienus, shapur, zanticus, chrocus]
