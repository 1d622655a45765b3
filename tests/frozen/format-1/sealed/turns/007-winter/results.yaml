# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 7: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  activate/eagle: 5
  votes/eagle: 4
  votes/wolf: 1
  votes/boar: 3
  speakers: [boar, eagle, wolf]
decisions:
  muster/eagle: {narbonensis: 4}
  muster/wolf: {rome: 3}
  muster/boar: {pamphylia: 5}
  plan/eagle: none
  plan/wolf: none
  plan/boar: none
  decree/wolf: accept
sources:
  activate/eagle: seed
  votes/eagle: seed
  votes/wolf: seed
  votes/boar: seed
  speakers: seed
  muster/eagle: caretaker
  muster/wolf: caretaker
  muster/boar: caretaker
  plan/eagle: caretaker
  plan/wolf: caretaker
  plan/boar: caretaker
  decree/wolf: caretaker
