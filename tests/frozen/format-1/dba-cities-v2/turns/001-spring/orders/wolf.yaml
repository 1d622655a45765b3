start_at: carthage
standing:
  retreat_to: [carthage]
  lose_first: [ps]
  siege_if_outnumbered_by: 2
