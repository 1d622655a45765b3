raid: east
borrow: sarmatians
