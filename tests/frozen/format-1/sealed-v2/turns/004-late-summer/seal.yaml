# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1t78h2erusmhj8wrxdjj8g069wxvz973zlvrf9p0ycujedhd3nenqg2rup5
commitment: ae077e21391cdd8c6e0ef53b06b6fe7c1d46c2602f07b6fe3212368224f185a3
private_key: AGE-SECRET-KEY-1FNRCVVXXCQUYKWWFJNZLEHNE4LEFA5X0USS8E5G2AJA077Q9WKYQPP5VF2
receipts:
  bob: bcea5a28-584b96cf-e95b260a-65962a72
seed: e4016e4c4c0a2434a9f45fde35baecaf7184ae0d3e09d679ca555f634d83f725
