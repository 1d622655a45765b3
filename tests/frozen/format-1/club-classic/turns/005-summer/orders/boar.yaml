moves:
  - {from: kalion, to: coranthe}
ally_with: [wolf]
