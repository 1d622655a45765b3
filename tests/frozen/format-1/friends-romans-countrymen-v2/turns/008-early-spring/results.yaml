dice:
  sea/eagle: 6
  sea/wolf: 5
  sea/boar: 6
  activate/wolf: 2
  activate/eagle: 1
  siege/rome: 6
  siege/ephesus: 5
decisions:
  prisoners/rome/boar: destroy
sources:
  sea/eagle: machine
  sea/wolf: machine
  sea/boar: machine
  activate/wolf: machine
  activate/eagle: machine
  siege/rome: machine
  siege/ephesus: machine
  prisoners/rome/boar: bot
