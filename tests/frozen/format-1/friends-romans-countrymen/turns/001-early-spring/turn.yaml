closed: v1-f35aa8594c0abb17c9bafa73
