# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 5: the umpire's record. While this file exists, the turn's orders are locked.
dice:
  sea/eagle: 1
  activate/eagle: 2
  activate/wolf: 3
  storm/eagle: 1
sources:
  sea/eagle: seed
  activate/eagle: seed
  activate/wolf: seed
  storm/eagle: seed
