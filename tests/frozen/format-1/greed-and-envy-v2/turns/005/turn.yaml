closed: v2-e5c7b1f1c6dbf7428373d098
