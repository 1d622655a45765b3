declare_war: persia
