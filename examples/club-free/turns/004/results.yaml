decisions:
  happened:
    armies: {crown-1: bramdale, church-1: dunfield, guild-1: kingswold, league-1: elmmoor}
    owners: {bramdale: crown, elmmoor: league}
    attacks: {church: dunfield, guild: kingswold}
  happened/2:
    owners: {dunfield: church}
    gain:
      church: {gold: 3, glory: 2}
battles:
  - at: dunfield
    result: victory
    winner: {side: church}
    loser: {side: guild}
  - at: kingswold
    result: draw
    winner: {side: guild}
    loser: {side: church}
sources:
  happened: bot
  battle/dunfield/church/guild: diced
  battle/kingswold/church/guild: diced
  happened/2: bot
