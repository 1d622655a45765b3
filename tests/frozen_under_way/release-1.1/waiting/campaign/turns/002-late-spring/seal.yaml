# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1rgq8f7he566jlu0px869vzu7a4p5dr5pk5a4ev4wx58j04uymyuq6tnqna
commitment: "0b5ccc4e91c30c2a13eb627d9a26cf408e3cf3a20e4cba639ba4f675f2f8ece1"
private_key: AGE-SECRET-KEY-1MYSXNQDQFPP8HTXH5D2DV4WQ57JKVQVZW0SWZCLWKQYS2VF38KXS5QKX0H
receipts: {}
seed: acc618fb92a5d474ccac214dbad4ab358e9ca2819d526d25a50fe95d8c98378a
