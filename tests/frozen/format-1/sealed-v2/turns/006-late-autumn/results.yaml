# yaml-language-server: $schema=../../site/schemas/results.schema.json
# Turn 6: the umpire's record. While this file exists, the turn's orders are locked.
