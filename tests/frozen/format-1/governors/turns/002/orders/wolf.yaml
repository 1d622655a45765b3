champion: true
