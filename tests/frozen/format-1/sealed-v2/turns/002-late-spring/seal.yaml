# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1rhl54rfmut5erkczw0jdgdqhqkjv8nuwzvz45lt6exnd5f7c2g0qdf7wqu
commitment: f5250cb52618c459c64fd6fe925e347d20ce52841856ffdcd98e9145770529c4
private_key: AGE-SECRET-KEY-1WG5S5WVKHW92UE05QYGTZFUAVT9SXG4NTXK6NJTSPYDWV50HF37Q4XJLDP
receipts:
  bob: 9f1577a6-3d18a378-9600ef7a-bbee9cfe
seed: 51d4ebd1e80aaf906906a96e66bde8352bb525568f86c993b1d238646e54302f
