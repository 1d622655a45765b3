declare_war: [wolf]
moves:
  - {from: selara, via: [lydontum], to: kalion}
