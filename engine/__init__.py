"""The rules: no files, git, randomness or HTML."""
