dice:
  votes/caesar: 6
  votes/pompey: 9
  votes/crassus: 5
  votes/lucullus: 8
  speakers: [lucullus, pompey, caesar, crassus]
decisions:
  muster/caesar: {latium: 2}
  muster/pompey: {liguria: 3}
  muster/crassus: {seleucis: 4}
  muster/lucullus: {thessaly: 3}
  plan/caesar: &caesars-plan
    caesar: {office: consul, province: italy}
    pompey: {office: praetor, province: crete-cyrene}
    crassus: {office: consul, province: syria}
    lucullus: {office: proconsul, province: asia}
  plan/pompey:
    caesar: {office: propraetor, province: illyricum}
    pompey: {office: proconsul, province: nearer-spain}
    crassus: {office: praetor, province: egypt}
    lucullus: {office: consul, province: macedonia}
  plan/crassus: none
  plan/lucullus: none
  vote/caesar: caesar
  vote/pompey: pompey
  vote/crassus: abstain
  vote/lucullus: pompey
  decree/caesar: *caesars-plan
rulings:
  - why: Crassus pays for the year's games out of his own purse, as the club agreed
    prestige: {crassus: 1}
