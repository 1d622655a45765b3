dice:
  meeting/hawmere: [viper, falcon, otter]
  fate/falcon-1: 1
battles:
  - at: elmmoor
    result: victory
    winner: {side: viper}
    loser: {side: stag}
  - at: hawmere
    result: victory
    winner: {side: viper}
    loser: {side: otter}
  - at: hawmere
    result: massacre
    winner: {side: viper}
    loser: {side: falcon}
sources:
  meeting/hawmere: machine
  battle/elmmoor/stag/viper: diced
  battle/hawmere/otter/viper: diced
  battle/hawmere/falcon/viper: diced
  fate/falcon-1: machine
