closed: v2-eebd5ceecc272aec07483f87
