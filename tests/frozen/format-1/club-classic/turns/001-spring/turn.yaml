closed: v2-1fb907b2465eb8983fdb62d4
