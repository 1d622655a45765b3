# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1wyxjkv2x9zuj3wd3hupty6zqgh43anr7v7fca7n3w3rk6uh9n3gqtvrdpp
commitment: b81f484ed68804584023b0c48ed3ed17e2cb93dd6bb9bbd25d9e4f31ce150bbb
private_key: AGE-SECRET-KEY-1YXKCWMGR9ED3K87QDUE9RAJ3W88AVQPS9RRVXP7KX0GSHQ078CAQYPG0Y0
receipts: {}
seed: feb3fe411d0c6aa382b1b43254276a300239bd25afd5c5379ea83183a09364cc
