# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1fq6mt6ys58gcra9elrtw4ff6zewl8kx92attgn6ht2al4z0a9gjsefuhd9
commitment: 8f3c8c4d8c8b444bd5822fc3b0a8d961d33b1fa1f7865ff607b21549f9f279f5
private_key: AGE-SECRET-KEY-1XAZ49XS3RFJ4TD4WNT7QGRT03LX06C95LNCY3TEQ3TMKTH3SHJHS2S054X
receipts: {}
seed: acbb579207ea4c131e92e86344969ac86731abe21fee81e361b432f424e34d48
