text: Advance on Coldwold.
