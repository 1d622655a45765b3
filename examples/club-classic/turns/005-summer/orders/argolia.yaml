moves:
  - {from: istanthe, to: kythion}
