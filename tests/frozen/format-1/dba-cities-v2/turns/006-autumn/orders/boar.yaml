hold: true
