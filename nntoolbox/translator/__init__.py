"""MATLAB source to Python source: `port` writes it, and `run` runs it."""

from nntoolbox.translator.emit.module import Port, translate
from nntoolbox.translator.running import RunError, port, run

__all__ = ["Port", "RunError", "port", "run", "translate"]
