start_at: arelate
decisions:
  muster/horse: Wb
moves:
  - {from: arelate, via: [tolosa], to: ilerda}
