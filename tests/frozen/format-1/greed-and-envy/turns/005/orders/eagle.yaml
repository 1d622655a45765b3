defend: alamanni
consent: sarmatians
