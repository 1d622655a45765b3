defend: sarmatians
consent: alamanni
