moves:
  - {from: istanthe, to: rhodontum}
offer_peace: [wolf]
