"""Networks in and out: MAT-files and stand-alone code."""

from nntoolbox.interchange.public import genFunction, load, save

__all__ = ["genFunction", "load", "save"]
