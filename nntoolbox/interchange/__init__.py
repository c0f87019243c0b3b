"""Networks in and out: MAT-files and stand-alone code."""

from nntoolbox.interchange.loading import load
from nntoolbox.interchange.saving import save

__all__ = ["load", "save"]
