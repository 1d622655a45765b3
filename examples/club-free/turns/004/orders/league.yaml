text: Advance on Elmmoor.
