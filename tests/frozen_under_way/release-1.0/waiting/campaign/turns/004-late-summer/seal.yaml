# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age15sk52jt0z78ww8k6rqphw5ytu74vun56k6tfg0f3u6mugeeyz40qq3d5t7
commitment: af7510bee4111675220a455b1a43dfae92b976f848d064616cfe5af013eb3ff5
private_key: AGE-SECRET-KEY-1MU7R988D9PSY8YRJQY9GDT7KGQU07AWHTDSL2Q9NKZDEJCJKVS9Q085VVY
receipts: {}
seed: eaa4319627c3f8fc89b521df630ec0bc48c760867fc62944e75d5c60e6bda50f
