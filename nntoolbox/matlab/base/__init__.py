"""MATLAB's base functions, other than the language's own and graphics."""
