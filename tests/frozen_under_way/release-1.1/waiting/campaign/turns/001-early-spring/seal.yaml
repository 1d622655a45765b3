# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1w2ntrt5vy2zujkhytsxvs72s032duvdv9rwpwtrmg2jvt2jcjp6qld3zmc
commitment: eeaf9d48a365932c6d6b03306e0553113a42b22ce1b4d7113dae8a47cdf27261
private_key: AGE-SECRET-KEY-1D6VCF0ZMCNDSK4D2NQSSHTGP0SKSWJZTYEZNC4SNGNFVKYA3MTXSKGKH69
receipts:
  ann: 713f7a1a-8dbb3b55-837e8a7b-eb988276
seed: b82983b2807ff2e5a3fc654c049ae9b4190c6ae460876cbe2e1e0641a460ecdf
