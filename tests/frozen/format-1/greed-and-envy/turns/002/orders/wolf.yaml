defend: persia
lend: west
