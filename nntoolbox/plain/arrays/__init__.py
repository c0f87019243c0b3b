"""The plain forms of the functions of numbers and arrays."""
