dice:
  order: [argolia, lakonis, tessary, kymria]
  siege/selara/argolia: 4
  siege/rhodontum/lakonis: 4
  siege/istanthe/tessary: 5
  siege/lydontum/kymria: 2
sources:
  order: machine
  siege/selara/argolia: machine
  siege/rhodontum/lakonis: machine
  siege/istanthe/tessary: machine
  siege/lydontum/kymria: machine
