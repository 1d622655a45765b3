# A model-written example. No people played it: its orders, dice and battles were made up to show the rules.
format: 1
title: Too Many Enemies
rules: greed-and-envy
first_year: AD 250
years: 5
first_event: {event: hero, nations: [persia]}
players:
  gallienus: {power: west}
  valerian: {power: east}
  shapur: {power: persia}
  zanticus:
    power: sarmatians
    lists:
      standing: |
        The king's command: lancers
        Left wing: lancers, with a few horse archers
        The wagons, with their guards
      full: |
        The same three commands, each with more lancers
  chrocus: {power: alamanni}
