declare_war: east
