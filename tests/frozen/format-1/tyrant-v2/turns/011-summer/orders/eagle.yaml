moves:
  - {from: katane, to: syracuse}
