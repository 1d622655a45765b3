# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1rgs0gtcfqwms5z5ks6ujx925cx7awlrnstkwafgqgxgky7az9caqv8arsr
commitment: fae557d7a9930436ff77a85378f1e4ba7c44fed2bfe2b3b17b07e7f928ba62d9
private_key: AGE-SECRET-KEY-1G5VULJJMRAA30D247ZLC4A53R2CLGMWY6NYGZST7HS52L8Y0XAQS59VJMQ
receipts:
  bob: 3d006478-e4bc9ba7-3eef8c82-5eac0055
seed: 226d179aecc7de455d4eec2201ec6ab020b7bf97c86848bdc239d20add32bcb5
