text: Advance on Larkfield.
