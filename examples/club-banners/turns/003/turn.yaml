closed: v2-dd764a64efcde10abef9c83f
