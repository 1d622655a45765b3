text: Advance on Dunfield.
