defend: persia
