"""The functions that a network names: arrays in, arrays out."""
