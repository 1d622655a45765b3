moves:
  - {side: parthians, from: pamphylia, to: lycia, strength: 5}
