dice:
  rough/ivydale/wynmoor/viper-2: 4
  swap/ashmere/elmmoor: [ashmere, elmmoor]
  meeting/ashmere: [falcon, stag, viper]
battles:
  - at: ashmere
    result: victory
    winner: {side: stag}
    loser: {side: falcon}
  - at: ashmere
    result: draw
    winner: {side: stag}
    loser: {side: viper}
sources:
  rough/ivydale/wynmoor/viper-2: machine
  swap/ashmere/elmmoor: machine
  meeting/ashmere: machine
  battle/ashmere/falcon/stag: diced
  battle/ashmere/stag/viper: diced
