declare_war: alamanni
hire: yes
