# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age13kae442skd8azqz3h30shpmvr2amhamlh0prjmwdxpql96gyfvaqz5dtzu
commitment: 8e0ac647965e40d945965fa58b51cc756b8363d10959965dcdbe27fca7aa67e5
private_key: AGE-SECRET-KEY-1AHZ8YR37X36WHQJ205J454JPRT9KK0TMZJVG9WNAJZJ30EAEUKQQ2MMPPL
receipts: {}
seed: 75f8c670bd514d6bb701884bedaa12a269d8f685c9b0f5200385f425fcd61a72
