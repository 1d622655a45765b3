closed: v2-df5b1dcaf4871a035458eba2
