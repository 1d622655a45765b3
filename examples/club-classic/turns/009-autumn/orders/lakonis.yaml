moves:
  - {from: nikessos, to: demion}
