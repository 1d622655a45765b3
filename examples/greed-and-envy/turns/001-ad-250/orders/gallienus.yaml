defend: alamanni
