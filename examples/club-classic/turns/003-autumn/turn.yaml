closed: v2-64d4fb57e3aeeef668e36daf
