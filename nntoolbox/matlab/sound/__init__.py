"""Reading sound, and the Signal Processing Toolbox's functions that turn it into features, on SciPy."""
