dice:
  swap/coldwold/greyshaw: [coldwold, greyshaw]
battles:
  - at: coldwold
    result: victory
    winner: {side: falcon}
    loser: {side: viper}
sources:
  swap/coldwold/greyshaw: machine
  battle/coldwold/falcon/viper: diced
