start_at: gades
decisions:
  muster/indibilis: Ax
