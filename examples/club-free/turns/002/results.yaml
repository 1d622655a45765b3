decisions:
  happened:
    armies: {crown-1: hawmere, church-1: ivydale, league-1: kingswold}
    attacks: {crown: hawmere, church: ivydale, league: kingswold}
  happened/2:
    owners: {hawmere: crown, ivydale: church, kingswold: league}
    armies: {guild-1: kingswold}
    gain:
      crown: {gold: 2, glory: 3}
      church: {gold: 1, glory: 3}
      league: {gold: 1, glory: 2}
battles:
  - at: hawmere
    result: victory
    winner: {side: crown}
    loser: {side: church}
  - at: ivydale
    result: victory
    winner: {side: church}
    loser: {side: guild}
  - at: kingswold
    result: victory
    winner: {side: league}
    loser: {side: guild}
sources:
  happened: bot
  battle/hawmere/church/crown: diced
  battle/ivydale/church/guild: diced
  battle/kingswold/guild/league: diced
  happened/2: bot
