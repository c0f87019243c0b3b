"""The functions of versions 2 and 3, which pass bare weights."""
