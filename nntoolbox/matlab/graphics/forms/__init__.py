"""The plain forms of MATLAB's graphics: what a port writes for them with matplotlib."""
