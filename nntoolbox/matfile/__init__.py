"""Reading and writing MAT-files, and the networks in them."""

from nntoolbox.matfile.public import load, save, save_as

__all__ = ["load", "save", "save_as"]
