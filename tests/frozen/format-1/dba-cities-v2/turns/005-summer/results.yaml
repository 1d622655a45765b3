dice:
  siege/pisae/horse: 4
  sea/tolosa/syracuse/boar: 3
  siege/syracuse/boar: 1
sources:
  siege/pisae/horse: machine
  sea/tolosa/syracuse/boar: machine
  siege/syracuse/boar: machine
