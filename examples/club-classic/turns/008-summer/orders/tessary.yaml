contingents:
  - {to: kymria}
ally_with: [mardia]
