declare_war: east
borrow: sarmatians
