declare_war: [wolf]
moves:
  - {from: pelion, via: [helessos], to: istanthe}
