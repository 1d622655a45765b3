start_at: bibracte
decisions:
  muster/horse: Wb
hold: true
