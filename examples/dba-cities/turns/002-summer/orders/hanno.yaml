moves:
  - {from: utica, to: gades}
