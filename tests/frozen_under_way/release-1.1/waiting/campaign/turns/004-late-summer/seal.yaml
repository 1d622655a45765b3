# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1286vgf23r9xn67xx679vmndve27tsh200h7d4xku4750wsrhs44s6tzevz
commitment: 654912040a2ba648ce45fa7d805c7abee05e62d7d8d2d9d60fb0a9e9457493b3
private_key: AGE-SECRET-KEY-1ARSAR5G75QK2A3VEKFHRK7JS9LRGSUMEZU7VA2XJR37QSCR06GQQFW9NU2
receipts: {}
seed: a9debf35c892fed42782218ed0f03b4c00a37734c08cc9351f9ee00e7ab4546f
