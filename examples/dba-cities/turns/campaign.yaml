# A model-written example. No people played it: bots gave its orders and diced its battles.
format: 1
title: Four Shores
rules: dba-cities
first_year: 220 BC
years: 3
players:
  fabius:
    army: polybian-romans
    capital: rome
    cities: [pisae, capua]
  hanno:
    army: carthaginians
    capital: carthage
    cities: [leptis, utica]
  indibilis:
    army: iberians
    capital: numantia
    cities: [gades, ilerda]
  ducarius:
    army: gauls
    capital: bibracte
    cities: [tolosa, arelate]
