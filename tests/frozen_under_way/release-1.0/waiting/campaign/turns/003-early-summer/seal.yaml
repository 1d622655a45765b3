# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1nln5sptl7rae2ummudc8gp3p9eg09vf5643sx03m0mr2k9ke0d9suz4t78
commitment: 7f696db52c95e97f873c2e2e21f54689e68d6928045941fe37b36e6ed861d0d7
private_key: AGE-SECRET-KEY-1CRMJSPPYDTUP4V22D7P69JLWLJM7V8ZXG6HXXEPQE4WSVSRXX6JQTYXPTD
receipts: {}
seed: 0220dc8d16708d4c4e70db19718ea4eee71f3594c5c603eb63151767227c2bca
