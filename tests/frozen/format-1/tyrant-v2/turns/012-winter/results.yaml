dice:
  homeland: 2
  levy/1: 5
  levy/2: 3
  levy/3: 1
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
