"""MATLAB's graphics on matplotlib, which is loaded when the first figure is drawn."""
