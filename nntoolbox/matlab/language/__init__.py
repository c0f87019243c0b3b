"""The run-time of MATLAB's language: operators, subscripts, display, cells, structs, errors and workspaces."""
