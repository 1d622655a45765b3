defend: persia
borrow: alamanni
