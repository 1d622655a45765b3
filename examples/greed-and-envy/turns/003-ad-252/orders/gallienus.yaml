declare_war: alamanni
