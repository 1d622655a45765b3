dice:
  courier/heron/stag/letter-6/evenley: 1
  courier/stag/heron/report-6/evenley: 4
  swap/birkencombe/foxthorpe: [birkencombe, foxthorpe]
  evade/evenley/heron-scouts: 2
  meeting/evenley: [heron, wolf, stag]
battles:
  - at: evenley
    result: victory
    winner: {side: wolf, lost: 3}
    loser: {side: heron, lost: 4}
  - at: maplehurst
    result: victory
    winner: {side: boar, lost: 2}
    loser: {side: heron, lost: 4}
sources:
  courier/heron/stag/letter-6/evenley: machine
  courier/stag/heron/report-6/evenley: machine
  swap/birkencombe/foxthorpe: machine
  evade/evenley/heron-scouts: machine
  meeting/evenley: machine
  battle/evenley/heron/wolf: diced
  battle/maplehurst/boar/heron: diced
