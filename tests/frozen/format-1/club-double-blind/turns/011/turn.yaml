revision: 2
closed: v2-1f86d3fa471e1680f1657293
