defend: alamanni
borrow: east
