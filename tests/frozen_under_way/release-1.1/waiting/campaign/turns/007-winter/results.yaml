# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 7: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  votes/ann: 5
  votes/bob: 3
  votes/cyd: 2
  speakers: [cyd, ann, bob]
decisions:
  muster/ann: {tarraconensis: 1}
  muster/bob: {sicily: 1}
  ## Waiting for plan/ann, from Ann.
  ##   Ann’s plan for next year.
  ##   The names that it may use are propraetor, consul, praetor, nearer-spain, italy, cisalpine-gaul,
  ##     transalpine-gaul, farther-spain, sicily-sardinia, africa, illyricum, macedonia, achaea, asia,
  ##     bithynia, cilicia, syria, crete-cyrene and none.
  ##   For example: {ann: {office: propraetor, province: nearer-spain}, bob: {office: propraetor, province:
  ##     sicily-sardinia}, cyd: {office: propraetor, province: bithynia}}
  ##   Rome has at most 2 consuls.
  ##   With `--defaults`: none
  ##   The answer is secret: enter it only when the others of its round are in.
  # plan/ann:
  ## Waiting for plan/bob, from Bob.
  ##   Bob’s plan for next year.
  ##   The names that it may use are propraetor, consul, praetor, nearer-spain, italy, cisalpine-gaul,
  ##     transalpine-gaul, farther-spain, sicily-sardinia, africa, illyricum, macedonia, achaea, asia,
  ##     bithynia, cilicia, syria, crete-cyrene and none.
  ##   For example: {ann: {office: propraetor, province: nearer-spain}, bob: {office: propraetor, province:
  ##     sicily-sardinia}, cyd: {office: propraetor, province: bithynia}}
  ##   Rome has at most 2 consuls.
  ##   With `--defaults`: none
  ##   The answer is secret: enter it only when the others of its round are in.
  # plan/bob:
  ## Waiting for plan/cyd, from Cyd.
  ##   Cyd’s plan for next year.
  ##   The names that it may use are propraetor, consul, praetor, nearer-spain, italy, cisalpine-gaul,
  ##     transalpine-gaul, farther-spain, sicily-sardinia, africa, illyricum, macedonia, achaea, asia,
  ##     bithynia, cilicia, syria, crete-cyrene and none.
  ##   For example: {ann: {office: propraetor, province: nearer-spain}, bob: {office: propraetor, province:
  ##     sicily-sardinia}, cyd: {office: propraetor, province: bithynia}}
  ##   Rome has at most 2 consuls.
  ##   With `--defaults`: none
  ##   The answer is secret: enter it only when the others of its round are in.
  # plan/cyd:
sources:
  votes/ann: seed
  votes/bob: seed
  votes/cyd: seed
  speakers: seed
