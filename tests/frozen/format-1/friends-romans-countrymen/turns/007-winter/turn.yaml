closed: v1-4aeffe8b76d147d8af8f6f1d
