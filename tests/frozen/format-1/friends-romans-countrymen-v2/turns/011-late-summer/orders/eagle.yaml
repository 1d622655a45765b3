standing:
  retreat_if_outnumbered_by: 3
