migrate: west
lend: persia
