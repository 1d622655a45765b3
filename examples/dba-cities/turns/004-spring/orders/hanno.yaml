start_at: utica
decisions:
  muster/hanno: Ax
