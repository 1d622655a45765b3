# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1w2ntrt5vy2zujkhytsxvs72s032duvdv9rwpwtrmg2jvt2jcjp6qld3zmc
commitment: eeaf9d48a365932c6d6b03306e0553113a42b22ce1b4d7113dae8a47cdf27261
