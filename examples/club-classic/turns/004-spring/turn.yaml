closed: v2-4a45e8a02d204ce0d36efffb
