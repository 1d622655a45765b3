text: Advance on Fernholt.
