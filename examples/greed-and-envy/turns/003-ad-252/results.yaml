decisions:
  plague/shapur: 40
battles:
  - at: east
    winner: {side: valerian}
    loser: {side: shapur, conceded: true}
    season: spring
dice:
  event-kind/4: 7
  event-reach/4: 2
  event-nations/4: [chrocus, shapur, gallienus, valerian, zanticus]
