"""The secrets and the encrypted record of a double-blind campaign."""
