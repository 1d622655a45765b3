# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1twafuth9x6c7cngf0yyrcddysl7yvr3h3lfzp8lwdh8lqz3664mqmhze54
commitment: 62adbd4a65b83569f6023651fb16d69b476123903ea6adab256c69b5728dc034
private_key: AGE-SECRET-KEY-1PJS63TCAMF0NENC2P2RSVQ7JCQCF8D2USA83XY5N8W0VV3WHTT7SNE88R5
receipts:
  boar: 9b41bd6f-f077812b-a847106d-d29f42dc
  eagle: 26f634e0-857cf7db-0ad44f47-5e9d7d9d
  wolf: 90c31a4e-20535f45-cdb27e41-f91957fe
seed: 07cba0c06efc13abf3077ce3046a9be957c6c60a2ef72c92e99f6aef5ab8433e
