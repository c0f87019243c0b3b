"""The Statistics Toolbox's functions that theses use, on SciPy and scikit-learn."""
