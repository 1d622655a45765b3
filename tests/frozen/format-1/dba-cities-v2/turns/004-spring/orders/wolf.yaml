start_at: pisae
decisions:
  muster/wolf: Sp
