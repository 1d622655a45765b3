# Bots played this campaign, and diced its battles. The seed was 7.
format: 1
title: "Friends, Romans, Countrymen, played by bots"
rules: friends-romans-countrymen
first_year: 70 BC
years: 2
players:
  eagle:
    province: transalpine-gaul
    troops: {narbonensis: 10, provincia: 1, massilia: 1}
  wolf:
    province: africa
    troops: {zeugitana: 9, utica: 1, byzacena: 1, tripolitania: 1}
  boar:
    province: achaea
    troops: {attica: 10, athens: 1, peloponnese: 1}
  horse:
    province: asia
    troops: {mysia: 9, ionia: 1, ephesus: 1, phrygia: 1}
