mobilise: yes
