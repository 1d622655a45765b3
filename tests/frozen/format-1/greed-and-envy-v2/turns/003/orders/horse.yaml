raid: east
borrow: persia
