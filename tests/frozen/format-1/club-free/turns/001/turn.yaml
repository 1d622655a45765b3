closed: v2-4cdbb24fd56baa68811315d9
