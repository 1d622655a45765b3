text: Advance on Bramdale.
