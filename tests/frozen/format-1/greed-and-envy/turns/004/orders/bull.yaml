migrate: west
borrow: sarmatians
