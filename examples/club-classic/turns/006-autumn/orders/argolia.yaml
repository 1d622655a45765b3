contingents:
  - {to: lakonis}
