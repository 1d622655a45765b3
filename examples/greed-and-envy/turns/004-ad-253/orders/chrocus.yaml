stay_home: yes
