closed: v1-ee4c11529de3a9ce8aa51f3d
