# Bots played this campaign, and diced its battles. The seed was 7.
format: 1
title: "The Tyrant of Syracuse, played by bots"
rules: tyrant
first_year: 398 BC
years: 10
players:
  eagle: {troops: "2 Cv, 2 LH, 9 Sp, 2 Ax, Art, 2 Ps"}
