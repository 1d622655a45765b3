# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1hn4pth64503dfvqzpml8pcs8yztrd9d308mr5hdewzuc8lme9ypqma0utp
commitment: c9b9aa69c2ab00ff40ab9bda2f02e25fb19e450be531831e0c1f6dbb093a9915
private_key: AGE-SECRET-KEY-1AENUXZRAAAXAH9KG3SCFKNRCA0JMV6LD0RWGWCA9T9P9ET2J3ZNSGUZGKN
receipts:
  boar: e63e60da-c96751ed-6d5e5f2a-ebfaefdc
  eagle: 5354f4a4-81b4f17f-e46c5197-022b505a
  wolf: 0acb90c2-54738f68-0f19d7e9-4076ecb4
seed: 358d969546dcb552425887310a490556bb5198c95bd349c9ebdc69dc231ebce6
