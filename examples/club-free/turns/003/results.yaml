decisions:
  happened:
    armies: {crown-1: ivydale, church-1: kingswold, guild-1: dunfield}
    owners: {dunfield: guild}
    attacks: {crown: ivydale, church: kingswold}
  happened/2:
    owners: {kingswold: church}
    armies: {crown-1: fernholt, league-1: marmoor}
    gain:
      church: {gold: 1, glory: 2}
battles:
  - at: ivydale
    result: victory
    winner: {side: church}
    loser: {side: crown}
  - at: kingswold
    result: victory
    winner: {side: church}
    loser: {side: league}
sources:
  happened: bot
  battle/ivydale/church/crown: diced
  battle/kingswold/church/league: diced
  happened/2: bot
