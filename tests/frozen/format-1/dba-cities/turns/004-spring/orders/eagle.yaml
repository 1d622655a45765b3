start_at: capua
decisions:
  muster/eagle: Ps
