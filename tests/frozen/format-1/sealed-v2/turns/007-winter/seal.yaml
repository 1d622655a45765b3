# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1k9hm2w95tqwnu5qpun9gsa092c7updv04x4v0vv69trs7f332qfs4gm0yn
commitment: d1253fba7fb0802137e64d1f2eca88adf0e1f3e5a647cf3cba646b03972b1a2f
private_key: AGE-SECRET-KEY-19XS38ZF0Z7AAMTKV8ACLQDZ4PG26TC897R9XSAFWLAG3W8YQ8ZZS6CQS9L
receipts:
  bob: a59b9883-d72f2820-ab0a4385-e99b7b1d
seed: 2f0706cbe688e698c10f24e72f1c5aaf83a286f40ff6761d18756e419eb19cab
