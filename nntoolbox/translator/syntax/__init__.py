"""MATLAB source to a tree."""
