battles:
  - at: netherham
    result: victory
    winner: {side: eagle}
    loser: {side: wolf}
  - at: blackwick
    result: draw
    winner: {side: eagle}
    loser: {side: wolf}
sources:
  battle/netherham/eagle/wolf: diced
  battle/blackwick/eagle/wolf: diced
