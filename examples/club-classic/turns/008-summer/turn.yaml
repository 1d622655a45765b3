closed: v2-ff2d0ef6dd8160ca202d60cf
