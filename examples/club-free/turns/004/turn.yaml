closed: v2-c750d3f1327b0db094bef11c
