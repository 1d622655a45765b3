start_at: rome
decisions:
  muster/ducarius: Ps
