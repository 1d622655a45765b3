# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 7: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  votes/ann: 6
  votes/bob: 6
  votes/cyd: 6
  speakers: [cyd, ann, bob]
decisions:
  muster/ann: {tarraconensis: 1}
  muster/bob: {sicily: 1}
  plan/ann: none
  plan/bob: none
  plan/cyd: none
sources:
  votes/ann: seed
  votes/bob: seed
  votes/cyd: seed
  speakers: seed
  muster/ann: default
  muster/bob: default
  plan/ann: default
  plan/bob: default
  plan/cyd: default
