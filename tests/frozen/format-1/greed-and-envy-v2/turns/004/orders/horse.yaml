raid: west
lend: persia
