raid: east
hire: yes
