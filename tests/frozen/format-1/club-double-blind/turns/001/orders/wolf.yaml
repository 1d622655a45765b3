scout:
  - {army: wolf-1, to: thistlecombe}
moves:
  - {army: wolf-1, to: kirkcombe}
