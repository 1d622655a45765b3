dice:
  evade/appleby/stag-scouts: 3
sources:
  evade/appleby/stag-scouts: machine
