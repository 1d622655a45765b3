# Bots played this campaign, and diced its battles. The seed was 7.
format: 1
title: "Legates and Governors, played by bots"
rules: governors
first_year: 110 BC
years: 5
players:
  eagle: {}
  wolf: {}
  boar: {}
  horse: {}
