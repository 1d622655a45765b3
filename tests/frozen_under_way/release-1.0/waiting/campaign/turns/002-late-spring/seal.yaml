# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1l9ru298lfx20mukpfvzqmcagwys2eld6whkfytt7830dkzwqs4rqt0fxkh
commitment: 11b7f4e2dfd9866a51603b57d3791cd71d9ce22c14217b479a3874e9552e7ea2
private_key: AGE-SECRET-KEY-1DTKU8HYD8J52XM2KC36AJY9QL5RWT6Z734D9LK0P7ZYEKAKMFXPQ6S98QF
receipts: {}
seed: 83fe653b8b3ccbd758aa7a76efc75e978e5e9077da24d1a1cd4c18285e6c6b02
