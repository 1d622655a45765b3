defend: sarmatians
lend: west
