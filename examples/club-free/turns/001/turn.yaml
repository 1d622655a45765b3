closed: v2-4cc942741fcaeba27d320b27
