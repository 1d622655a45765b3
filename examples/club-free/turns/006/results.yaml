decisions:
  happened:
    armies: {crown-1: elmmoor, church-1: greyshaw, guild-1: kingswold, league-1: norholt}
    owners: {norholt: league}
    attacks: {crown: elmmoor, church: greyshaw, guild: kingswold}
  happened/2:
    owners: {elmmoor: crown}
    armies: {church-1: coldwold}
    gain:
      crown: {gold: 1, glory: 1}
      church: {gold: 1, glory: 3}
battles:
  - at: elmmoor
    result: victory
    winner: {side: crown}
    loser: {side: league}
  - at: greyshaw
    result: victory
    winner: {side: crown}
    loser: {side: church}
  - at: kingswold
    result: victory
    winner: {side: church}
    loser: {side: guild}
sources:
  happened: bot
  battle/elmmoor/crown/league: diced
  battle/greyshaw/church/crown: diced
  battle/kingswold/church/guild: diced
  happened/2: bot
