declare_war: [eagle]
moves:
  - {from: tyressos, via: [ophanthe], to: galara}
