closed: v2-a4264b9219ed7c1e9f37e1a5
