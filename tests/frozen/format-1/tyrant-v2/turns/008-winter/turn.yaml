closed: v2-2a5919a8c9428ccdd32ead2f
