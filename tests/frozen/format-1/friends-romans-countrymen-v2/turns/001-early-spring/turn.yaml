closed: v2-2bcf3566e1d11837d37edb9c
