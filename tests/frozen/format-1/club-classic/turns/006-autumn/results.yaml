dice:
  siege/pelion/horse: 1
  siege/nikessos/eagle: 4
  sea/coranthe/akara/boar-1: 6
  siege/akara/boar: 2
sources:
  siege/pelion/horse: machine
  siege/nikessos/eagle: machine
  sea/coranthe/akara/boar-1: machine
  siege/akara/boar: machine
