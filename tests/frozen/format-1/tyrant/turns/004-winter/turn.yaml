closed: v1-8ffe16617c3d376c7b51cf71
