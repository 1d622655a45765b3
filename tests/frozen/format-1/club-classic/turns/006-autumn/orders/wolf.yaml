declare_war: [eagle]
