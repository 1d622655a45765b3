start_at: ilerda
moves:
  - {from: ilerda, via: [gades], to: utica}
