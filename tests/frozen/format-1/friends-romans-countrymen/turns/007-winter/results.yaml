dice:
  horde/norici: 2
  activate/horse: 4
  activate/eagle: 6
  siege/antioch: 2
  votes/eagle: 4
  votes/wolf: 6
  votes/boar: 5
  votes/horse: 5
  speakers: [wolf, boar, horse, eagle]
decisions:
  muster/eagle: {provincia: 2}
  muster/wolf: {etruria: 3}
  muster/boar: {epirus: 3}
  muster/horse: {tarsus: 2}
  plan/eagle:
    eagle: {office: consul, province: nearer-spain}
    wolf: {office: consul, province: macedonia}
    boar: {office: propraetor, province: asia}
    horse: {office: praetor, province: achaea}
  plan/wolf:
    eagle: {office: praetor, province: bithynia}
    wolf: {office: consul, province: macedonia}
    boar: {office: consul, province: asia}
    horse: {office: praetor, province: galatia}
  plan/boar:
    eagle: {office: praetor, province: farther-spain}
    wolf: {office: propraetor, province: macedonia}
    boar: {office: consul, province: asia}
    horse: {office: consul, province: galatia}
  plan/horse:
    eagle: {office: praetor, province: bithynia}
    wolf: {office: consul, province: macedonia}
    boar: {office: propraetor, province: asia}
    horse: {office: consul, province: galatia}
  vote/eagle: eagle
  vote/wolf: wolf
  vote/boar: boar
  vote/horse: horse
sources:
  horde/norici: machine
  activate/horse: machine
  activate/eagle: machine
  siege/antioch: machine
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
