"""MATLAB's base functions, other than the language's own and graphics."""

from nntoolbox.matlab.base.random import randi, randperm

__all__ = ["randi", "randperm"]
