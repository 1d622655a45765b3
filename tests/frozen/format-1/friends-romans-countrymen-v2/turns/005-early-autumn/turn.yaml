closed: v2-71f66f7afa4bc1ba33191be6
