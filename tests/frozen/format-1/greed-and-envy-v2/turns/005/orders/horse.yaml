migrate: east
