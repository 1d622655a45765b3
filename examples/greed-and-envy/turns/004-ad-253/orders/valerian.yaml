recruit: yes
