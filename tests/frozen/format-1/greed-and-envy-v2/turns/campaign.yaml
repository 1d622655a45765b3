# Bots played this campaign, and diced its battles. The seed was 7.
format: 1
title: "Greed and Envy, played by bots"
rules: greed-and-envy
first_year: AD 250
years: 5
players:
  eagle: {power: west}
  wolf: {power: east}
  boar: {power: persia}
  horse: {power: sarmatians}
  bull: {power: alamanni}
