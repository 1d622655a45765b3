raid: east
lend: sarmatians
