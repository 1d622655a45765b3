closed: v2-d6eb9e4953eaba186b3d497b
