raid: east
