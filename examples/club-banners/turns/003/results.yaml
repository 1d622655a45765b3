dice:
  meeting/hawmere: [otter, stag, falcon]
  fate/otter-1: 6
  fate/falcon-1: 4
battles:
  - at: bramdale
    result: victory
    winner: {side: falcon}
    loser: {side: viper}
  - at: hawmere
    result: massacre
    winner: {side: stag}
    loser: {side: otter}
  - at: hawmere
    result: massacre
    winner: {side: stag}
    loser: {side: falcon}
sources:
  meeting/hawmere: machine
  battle/bramdale/falcon/viper: diced
  battle/hawmere/otter/stag: diced
  fate/otter-1: machine
  battle/hawmere/falcon/stag: diced
  fate/falcon-1: machine
