battles:
  - at: ashmere
    result: victory
    winner: {side: falcon}
    loser: {side: stag}
  - at: greyshaw
    result: victory
    winner: {side: viper}
    loser: {side: otter}
sources:
  battle/ashmere/falcon/stag: diced
  battle/greyshaw/otter/viper: diced
