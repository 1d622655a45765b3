closed: v2-d68c6a88ccded1792c41e404
