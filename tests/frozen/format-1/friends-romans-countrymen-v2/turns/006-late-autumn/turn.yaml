closed: v2-d178e733ab70e500fdd9d675
