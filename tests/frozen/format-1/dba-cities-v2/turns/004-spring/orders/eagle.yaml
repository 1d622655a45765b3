start_at: capua
decisions:
  muster/eagle: Bd
