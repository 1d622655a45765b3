text: Advance on Hawmere.
