closed: v2-7dbce42036e206790444dedf
