list: polybian
senate: 1
