raid: west
