"""MATLAB's classic Neural Network Toolbox for Python.

``from nntoolbox import *`` gives MATLAB's names. `nntoolbox.matlab` has base MATLAB's, and `nntoolbox.sklearn` the
estimators. The toolbox loads when its first name is used, and SciPy and matplotlib when they are first needed.
"""

from importlib import import_module
from typing import TYPE_CHECKING

import numpy  # noqa: F401  # A broken installation should fail here, at the import.

if TYPE_CHECKING:
    from nntoolbox.toolbox import *  # noqa: F403
    from nntoolbox.toolbox import __all__ as __all__
else:

    def __getattr__(name: str) -> object:
        if name in ("matlab", "sklearn", "translator"):
            return import_module(f"nntoolbox.{name}")
        if name == "__all__" or not name.startswith("_"):
            toolbox = import_module("nntoolbox.toolbox")
            globals().update({public: getattr(toolbox, public) for public in toolbox.__all__}, __all__=toolbox.__all__)
        if name not in globals():
            raise AttributeError(f"module 'nntoolbox' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "matlab", "sklearn", "translator"]
