"""Plain ports: the NumPy and matplotlib that a person would write, checked against a run of the script."""
