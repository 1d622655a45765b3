text: Advance on Ivydale.
