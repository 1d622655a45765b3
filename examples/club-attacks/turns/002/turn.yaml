closed: v2-10341b3b1fb3b79fc6f5b5c5
