contingents:
  - {to: kymria}
