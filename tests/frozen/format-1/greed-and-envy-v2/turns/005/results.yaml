battles:
  - at: east
    winner: {side: horse}
    loser: {side: wolf}
  - at: west
    winner: {side: eagle}
    loser: {side: bull, conceded: true}
sources:
  battle/east/horse/wolf: diced
  battle/west/bull/eagle: diced
