"""MATLAB source to Python source: `port` writes it, and `run` runs it."""

from nntoolbox.translator import evaluation  # noqa: F401  # It declares eval and its kin.
from nntoolbox.translator.program import Port, translate
from nntoolbox.translator.running import RunError, port, run

__all__ = ["Port", "RunError", "port", "run", "translate"]
