revision: 2
closed: v2-b1e5d6d444ea0a1ea383c6b1
