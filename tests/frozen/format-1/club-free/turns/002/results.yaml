decisions:
  happened:
    armies: {eagle-1: greyshaw, wolf-1: ashmere, boar-1: elmmoor}
    owners: {ashmere: wolf}
    attacks: {eagle: greyshaw, boar: elmmoor}
  happened/2:
    owners: {greyshaw: eagle}
    armies: {boar-1: ivydale}
    gain:
      eagle: {gold: 1, glory: 1}
battles:
  - at: greyshaw
    result: victory
    winner: {side: eagle}
    loser: {side: wolf}
  - at: elmmoor
    result: victory
    winner: {side: eagle}
    loser: {side: boar}
sources:
  happened: bot
  battle/greyshaw/eagle/wolf: diced
  battle/elmmoor/boar/eagle: diced
  happened/2: bot
