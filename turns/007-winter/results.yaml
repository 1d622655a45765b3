dice:
  votes/caesar: 3
  votes/pompey: 5
  votes/crassus: 2
  votes/lucullus: 4
  speakers: [pompey, crassus, caesar, lucullus]
decisions:
  muster/caesar: {liguria: 2}
  muster/pompey: {tarraconensis: 2}
  muster/crassus: {seleucis: 3}
  muster/lucullus: {macedon: 2, mysia: 2}
  plan/caesar:
    caesar: {office: consul, province: transalpine-gaul}
    pompey: {office: praetor, province: crete-cyrene}
    crassus: {office: consul, province: egypt}
    lucullus: {office: propraetor, province: macedonia}
  plan/pompey:
    caesar: {office: praetor, province: illyricum}
    pompey: {office: consul, province: nearer-spain}
    crassus: {office: propraetor, province: syria}
    lucullus: {office: consul, province: asia}
  plan/crassus: none
  plan/lucullus: none
  vote/caesar: caesar
  vote/pompey: pompey
  vote/crassus: {caesar: 10, pompey: 3}
  vote/lucullus: pompey
