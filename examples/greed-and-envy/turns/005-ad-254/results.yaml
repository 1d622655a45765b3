battles:
  - at: alamanni
    winner: {side: gallienus}
    loser: {side: chrocus}
    season: summer
  - at: east
    winner: {side: valerian}
    loser: {side: zanticus}
    season: autumn
