dice:
  activate/eagle: 4
  activate/wolf: 6
  siege/thessalonica: 3
  votes/eagle: 10
  votes/wolf: 5
  votes/boar: 7
  votes/horse: 8
  speakers: [eagle, horse, wolf, boar]
decisions:
  muster/eagle: {rome: 4}
  muster/wolf: {liguria: 3}
  muster/boar: {athens: 3}
  muster/horse: {peloponnese: 4}
  plan/eagle: none
  plan/wolf:
    eagle: {office: praetor, province: africa}
    wolf: {office: consul, province: cisalpine-gaul}
    boar: {office: consul, province: asia}
    horse: {office: praetor, province: egypt}
  plan/boar:
    eagle: {office: praetor, province: crete-cyrene}
    wolf: {office: praetor, province: cisalpine-gaul}
    boar: {office: consul, province: asia}
    horse: {office: consul, province: egypt}
  plan/horse:
    eagle: {office: praetor, province: italy}
    wolf: {office: consul, province: cisalpine-gaul}
    boar: {office: propraetor, province: asia}
    horse: {office: consul, province: egypt}
  vote/eagle: wolf
  vote/wolf: wolf
  vote/boar: boar
  vote/horse: horse
  decree/eagle:
    eagle: {office: consul, province: nearer-spain}
    wolf: {office: consul, province: cisalpine-gaul}
    boar: {office: propraetor, province: asia}
    horse: {office: praetor, province: bithynia}
sources:
  activate/eagle: machine
  activate/wolf: machine
  siege/thessalonica: machine
  muster/eagle: bot
  muster/wolf: bot
  muster/boar: bot
  muster/horse: bot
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
  decree/eagle: bot
