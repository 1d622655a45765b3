battles:
  - at: ivydale
    result: massacre
    winner: {side: stag}
    loser: {side: otter}
dice:
  fate/otter-1: 1
sources:
  battle/ivydale/otter/stag: diced
  fate/otter-1: machine
