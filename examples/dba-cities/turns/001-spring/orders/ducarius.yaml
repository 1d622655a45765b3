start_at: arelate
moves:
  - {from: arelate, to: pisae}
