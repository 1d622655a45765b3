# A model-written example. No people played it: a bot made the choices, and the battles were diced.
format: 1
title: The Wars of Dionysius
rules: tyrant
first_year: 398 BC
years: 10
players:
  dionysius:
    name: Dionysius
    troops: 2 Cv, 2 LH, 9 Sp, 2 Ax, Art, 2 Ps
