closed: v2-1b431e3f4ea01f02312a1d8c
