closed: v2-dda9e5cc1bc503fd232fc722
