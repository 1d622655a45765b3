closed: v2-0403d1f6fdb95c1bd1c27f12
