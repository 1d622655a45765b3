text: Advance on Norholt.
