# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 4: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  sea/wolf: 5
  sea/boar: 4
  activate/eagle: 2
sources:
  sea/wolf: seed
  sea/boar: seed
  activate/eagle: seed
