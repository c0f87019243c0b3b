"""The Image Processing Toolbox's functions that turn pictures into features, on SciPy and scikit-image."""
