"""Reading and writing MAT-files, and the networks in them."""

from nntoolbox.matfile.public import load, save

__all__ = ["load", "save"]
