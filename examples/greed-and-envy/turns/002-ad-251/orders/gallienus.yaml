defend: sarmatians
borrow: east
