defend: alamanni
consent: sarmatians
lend: persia
