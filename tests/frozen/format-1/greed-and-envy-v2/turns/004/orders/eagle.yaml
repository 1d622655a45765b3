defend: alamanni
consent: persia
