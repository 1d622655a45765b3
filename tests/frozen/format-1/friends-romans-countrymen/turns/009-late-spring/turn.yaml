closed: v1-d8715e5728aed27ac0e3553b
