declare_war: [tessary]
moves:
  - {from: tyressos, via: [helessos], to: selara}
