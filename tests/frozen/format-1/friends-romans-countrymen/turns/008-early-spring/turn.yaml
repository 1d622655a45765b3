closed: v1-cebb1278714f7ea761e40aa2
