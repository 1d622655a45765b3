# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age14zd66jxgtyfpapm0kfmz5s620fxxgj0s0qt4mu6d2jyulekw952qe6aszc
commitment: 5b262ac1afc2160d8ae1f604bb016ddbd1f072836be132cfe2bdc0e91138d4bc
private_key: AGE-SECRET-KEY-152LCVRASVKSWJ9R73E7WQX2CG8UPVJ8W00JP5H93J666YTLR2P0S7Z536X
receipts:
  boar: 266ec4d6-1914877a-3091b49d-f99ed3a6
  eagle: 1ab47b11-03bb55ea-810f623f-b65e0c47
  wolf: 949bdc0d-1286ab2b-d9889010-b56cf84a
seed: bb72c34d0853940271da969b46dbbcf7ddb89a97763f55fec2d076851524d863
