declare_war: [argolia]
moves:
  - {from: akanthe, via: [kythion], to: istanthe}
