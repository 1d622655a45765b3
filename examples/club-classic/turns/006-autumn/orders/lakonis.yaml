contingents:
  - {to: argolia}
