closed: v2-8fb2c1199f6226c7cf658efe
