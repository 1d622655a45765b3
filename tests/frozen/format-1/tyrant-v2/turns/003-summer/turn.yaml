closed: v2-1e2cec429a3e7c3d7c1a4916
