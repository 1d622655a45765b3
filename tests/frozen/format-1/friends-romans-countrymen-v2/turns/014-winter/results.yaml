dice:
  sea/pirates: 1
  activate/eagle: 2
  storm/pirates: 1
  votes/eagle: 10
  votes/wolf: 9
  votes/boar: 5
  votes/horse: 5
  speakers: [wolf, eagle, boar, horse]
decisions:
  muster/eagle: {liguria: 4}
  muster/wolf: {sicily: 3}
  muster/boar: {etruria: 2}
  plan/eagle:
    eagle: {office: consul, province: sicily-sardinia}
    wolf: {office: consul, province: africa}
    boar: {office: praetor, province: transalpine-gaul}
    horse: {office: proconsul, province: asia}
  plan/wolf:
    eagle: {office: praetor, province: crete-cyrene}
    wolf: {office: consul, province: sicily-sardinia}
    boar: {office: consul, province: achaea}
    horse: {office: proconsul, province: asia}
  plan/boar:
    eagle: {office: praetor, province: bithynia}
    wolf: {office: consul, province: sicily-sardinia}
    boar: {office: consul, province: achaea}
    horse: {office: proconsul, province: asia}
  plan/horse: none
  vote/eagle: eagle
  vote/wolf: wolf
  vote/boar: boar
  vote/horse: wolf
  decree/boar: accept
sources:
  sea/pirates: machine
  activate/eagle: machine
  storm/pirates: machine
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
  decree/boar: bot
