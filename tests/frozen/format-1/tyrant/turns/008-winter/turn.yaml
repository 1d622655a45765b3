closed: v1-c731076caebeb61f67ef52e5
