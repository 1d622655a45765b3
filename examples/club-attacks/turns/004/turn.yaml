closed: v2-fafaa2cfbbbd95b9070064ef
