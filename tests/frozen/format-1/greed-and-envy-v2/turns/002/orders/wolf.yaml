recruit: true
borrow: alamanni
