raid: west
lend: alamanni
