closed: v2-7b9a5d99b8d5fc7ca79a8781
