start_at: numantia
moves:
  - {from: numantia, via: [gades], to: utica}
