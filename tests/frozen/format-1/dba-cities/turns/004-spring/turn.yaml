closed: v1-490cd7ae9e2295ee281cec2c
