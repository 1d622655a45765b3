dice:
  meeting/ashmere: [viper, falcon, stag]
battles:
  - at: ashmere
    result: victory
    winner: {side: falcon}
    loser: {side: viper}
  - at: hawmere
    result: victory
    winner: {side: otter}
    loser: {side: falcon}
  - at: ashmere
    result: draw
    winner: {side: falcon}
    loser: {side: stag}
sources:
  meeting/ashmere: machine
  battle/ashmere/falcon/viper: diced
  battle/hawmere/falcon/otter: diced
  battle/ashmere/falcon/stag: diced
