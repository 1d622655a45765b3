decisions:
  happened:
    armies: {church-1: coldwold, guild-1: larkfield, league-1: bramdale}
    owners: {coldwold: church}
    attacks: {guild: larkfield, league: bramdale}
  happened/2:
    armies: {league-1: marmoor}
    gain:
      league: {gold: 2, glory: 3}
      crown: {gold: 1, glory: 2}
battles:
  - at: larkfield
    result: victory
    winner: {side: league}
    loser: {side: guild}
  - at: bramdale
    result: victory
    winner: {side: crown}
    loser: {side: league}
sources:
  happened: bot
  battle/larkfield/guild/league: diced
  battle/bramdale/crown/league: diced
  happened/2: bot
