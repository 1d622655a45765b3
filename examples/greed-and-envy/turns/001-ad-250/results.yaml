battles:
  - at: west
    winner: {side: gallienus}
    loser: {side: chrocus}
    season: summer
  - at: east
    winner: {side: shapur}
    loser: {side: valerian, conceded: true}
    season: spring
dice:
  event-kind/2: 9
  event-reach/2: 2
  event-nations/2: [zanticus, valerian, chrocus, gallienus, shapur]
