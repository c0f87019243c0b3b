"""The tree as plain Python, for the representation that each variable was given."""
