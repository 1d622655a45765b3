migrate: west
