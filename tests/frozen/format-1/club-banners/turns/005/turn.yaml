closed: v2-46b2006e3e54f0bdc2aa31ab
