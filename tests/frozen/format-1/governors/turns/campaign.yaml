# Bots played this campaign, and diced its battles. The seed was 3.
format: 1
title: "Legates and Governors, played by bots"
rules: governors
first_year: 110 BC
years: 3
players:
  eagle: {}
  wolf: {}
  boar: {}
  horse: {}
  bull: {}
