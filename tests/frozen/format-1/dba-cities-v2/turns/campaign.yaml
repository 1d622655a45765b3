# Bots played this campaign, and diced its battles. The seed was 7.
format: 1
title: "The Simplified DBA Campaign, played by bots"
rules: dba-cities
years: 2
players:
  eagle:
    army: polybian-romans
    capital: rome
    cities: [pisae, capua]
  wolf:
    army: carthaginians
    capital: carthage
    cities: [leptis, utica]
  boar:
    army: iberians
    capital: numantia
    cities: [gades, ilerda]
  horse:
    army: gauls
    capital: bibracte
    cities: [tolosa, arelate]
