dice:
  sea/eagle: 3
  sea/wolf: 4
  sea/horse: 3
  horde/armenians: 6
  activate/eagle: 6
  siege/thessalonica: 6
  siege/tarsus: 6
decisions:
  prisoners/thessalonica/boar: destroy
sources:
  sea/eagle: machine
  sea/wolf: machine
  sea/horse: machine
  horde/armenians: machine
  activate/eagle: machine
  siege/thessalonica: machine
  siege/tarsus: machine
  prisoners/thessalonica/boar: bot
