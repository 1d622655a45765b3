# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1utt3sun9e2aprxrt6negmtdqn9gh34hhk3kluknqad99rh94d5qs2um8f2
commitment: d507ccaf9a035f70388faea294bde02780d139423ae10a42d562d91e71557441
private_key: AGE-SECRET-KEY-1REPZR53Q6ERNL4MX4ZD2XDZGFFV4J47XSLWW47QE6RHU5NAQU4ZSQ39NAW
receipts:
  bob: 4e9f529b-c092958f-1489700e-f41d4874
seed: 52b1f66b485c998ab1632c76ad94b5a4b0da99a8a8e9eef85f65ebabd2d96b01
