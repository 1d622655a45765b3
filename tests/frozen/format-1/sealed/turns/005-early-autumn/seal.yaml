# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1h6v0ef3lrzcgzqc4egfp6aamgrnvgqypjz905exrm9q6e3vl9cssnwcvrc
commitment: d19adae8d746cbc699c7f86ee9cb242c6c73e34adcc90b9272c97a5feb5cd097
private_key: AGE-SECRET-KEY-1LWTH84TCHCXKCKQ679HVQPZ5KVU0FE0JEZ0L5C5KP2DCKG75839S8NMG60
receipts:
  boar: c162347d-e9d6b20d-efadf1ed-97a0ac9a
  eagle: 52aa1ee8-4173d5d5-e62d39c9-fdfa2bbf
  wolf: 352d80c6-7c4c1ca6-aebafa26-eff41e25
seed: 381a8aed106b45d262ee6abb33b5d060df721fc6c9c07b0cdbc53bace89347a9
