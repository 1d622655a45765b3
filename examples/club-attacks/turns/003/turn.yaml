closed: v2-5b5d3b0dc326ec5c3edb5be7
