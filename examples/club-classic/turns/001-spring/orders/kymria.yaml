declare_war: [tessary]
moves:
  - {from: belion, via: [melara], to: lydontum}
