text: Advance on Kingswold.
