dice:
  natives/parthians-border/crassus: 6
battles:
  - at: parthians-border
    winner: {side: parthians, lost: 2}
    loser: {side: crassus, lost: 6, general_lost: true}
    report: carrhae.md
  - at: attica
    winner: {side: lucullus, lost: 3}
    loser: {side: pirates, lost: 5}
decisions:
  meet/parthians-border/crassus: stand
