closed: v1-143fef38bd429ebd05b9284f
