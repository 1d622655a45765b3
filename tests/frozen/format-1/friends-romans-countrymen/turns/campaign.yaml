# Bots played this campaign, and diced its battles. The seed was 3.
format: 1
title: "Friends, Romans, Countrymen, played by bots"
rules: friends-romans-countrymen
first_year: 70 BC
years: 2
players:
  eagle:
    province: nearer-spain
    troops: {tarraconensis: 9, celtiberia: 1, contestania: 1, new-carthage: 1}
  wolf:
    province: macedonia
    troops: {epirus: 9, macedon: 1, thessalonica: 1, thessaly: 1}
  boar:
    province: asia
    troops: {mysia: 9, ionia: 1, ephesus: 1, phrygia: 1}
  horse:
    province: syria
    troops: {seleucis: 10, antioch: 1, phoenicia: 1}
