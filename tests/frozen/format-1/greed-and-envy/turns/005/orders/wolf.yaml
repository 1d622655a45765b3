declare_war: sarmatians
