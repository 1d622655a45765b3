text: Advance on Greyshaw.
