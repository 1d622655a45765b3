start_at: gades
decisions:
  muster/boar: Ps
