"""MATLAB's base functions of arrays and text."""
