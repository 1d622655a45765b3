# A model-written example. Bots gave the orders and diced the battles: no people played it.
format: 1
title: Gold and Laurels
rules: governors
first_year: 110 BC
years: 5
players:
  metellus: {name: Metellus}
  sulla: {name: Sulla}
  marius: {name: Marius}
  caepio: {name: Caepio}
  rutilius: {name: Rutilius}
