raid: east
borrow: west
