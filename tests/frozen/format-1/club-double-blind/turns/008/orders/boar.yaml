moves:
  - {army: boar-1, to: langden}
  - {army: boar-scouts, to: draywell}
