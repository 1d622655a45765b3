closed: v2-fa68884accd40422e8a11e96
