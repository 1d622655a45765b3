battles:
  - at: east
    winner: {side: valerian}
    loser: {side: shapur}
    season: spring
  - at: west
    winner: {side: zanticus}
    loser: {side: gallienus, conceded: true}
    season: summer
rulings:
  - {why: The West fought a command short through the umpire's own miscount, army_points: {gallienus: 10}}
dice:
  event-kind/5: 10
  event-reach/5: 1
  event-nations/5: [gallienus, zanticus, shapur, chrocus, valerian]
