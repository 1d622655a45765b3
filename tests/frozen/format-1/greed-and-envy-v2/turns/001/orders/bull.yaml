raid: west
lend: east
