"""Networks in and out: MAT-files and stand-alone code."""

from nntoolbox.interchange.export.generation import genFunction
from nntoolbox.interchange.loading import load
from nntoolbox.interchange.saving import save

__all__ = ["genFunction", "load", "save"]
