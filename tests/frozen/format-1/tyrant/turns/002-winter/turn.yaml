closed: v1-ce0c13af45ea0bc249243f84
