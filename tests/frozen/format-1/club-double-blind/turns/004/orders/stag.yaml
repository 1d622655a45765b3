moves:
  - {army: stag-1, to: langden}
