closed: v2-b4b97e77f2aa7cf630e7df28
