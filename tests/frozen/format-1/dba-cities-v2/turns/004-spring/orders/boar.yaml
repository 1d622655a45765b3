start_at: numantia
decisions:
  muster/boar: Ps
