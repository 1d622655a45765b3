dice:
  activate/eagle: 3
  siege/ephesus: 1
  votes/eagle: 3
  votes/wolf: 1
  votes/boar: 1
  votes/horse: 1
  speakers: [eagle, wolf, horse, boar]
  tie: [boar, eagle]
decisions:
  muster/eagle: {liguria: 3}
  muster/wolf: {rome: 2}
  muster/boar: {epirus: 3}
  plan/eagle:
    eagle: {office: consul, province: cisalpine-gaul}
    wolf: {office: consul, province: africa}
    boar: {office: praetor, province: syria}
    horse: {office: propraetor, province: asia}
  plan/wolf:
    eagle: {office: praetor, province: cisalpine-gaul}
    wolf: {office: consul, province: africa}
    boar: {office: praetor, province: bithynia}
    horse: {office: consul, province: asia}
  plan/boar:
    eagle: {office: praetor, province: crete-cyrene}
    wolf: {office: propraetor, province: africa}
    boar: {office: consul, province: asia}
    horse: {office: consul, province: italy}
  plan/horse:
    eagle: {office: consul, province: cisalpine-gaul}
    wolf: {office: propraetor, province: africa}
    boar: {office: praetor, province: illyricum}
    horse: {office: consul, province: asia}
  vote/eagle: eagle
  vote/wolf: wolf
  vote/boar: boar
  vote/horse: horse
  decree/wolf:
    eagle: {office: praetor, province: cisalpine-gaul}
    wolf: {office: consul, province: africa}
    boar: {office: praetor, province: italy}
    horse: {office: consul, province: asia}
sources:
  activate/eagle: machine
  siege/ephesus: machine
  muster/eagle: bot
  muster/wolf: bot
  muster/boar: bot
  votes/eagle: machine
  votes/wolf: machine
  votes/boar: machine
  votes/horse: machine
  speakers: machine
  plan/eagle: bot
  plan/wolf: bot
  plan/boar: bot
  plan/horse: bot
  vote/eagle: bot
  vote/wolf: bot
  vote/boar: bot
  vote/horse: bot
  tie: machine
  decree/wolf: bot
