moves:
  - {army: wolf-1, to: evenley}
rejoin:
  - {army: wolf-horse}
