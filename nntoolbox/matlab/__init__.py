"""Base MATLAB, for ported scripts and for use by hand."""
