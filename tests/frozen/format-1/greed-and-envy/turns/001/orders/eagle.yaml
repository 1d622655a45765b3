defend: sarmatians
