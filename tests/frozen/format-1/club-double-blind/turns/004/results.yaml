dice:
  courier/stag/heron/report-2/maplehurst: 6
  courier/stag/heron/letter-3/maplehurst: 4
  courier/stag/heron/report-3/kirkcombe: 5
  courier/stag/heron/report-3/maplehurst: 2
sources:
  courier/stag/heron/report-2/maplehurst: machine
  courier/stag/heron/letter-3/maplehurst: machine
  courier/stag/heron/report-3/kirkcombe: machine
  courier/stag/heron/report-3/maplehurst: machine
