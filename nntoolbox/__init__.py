"""MATLAB's classic Neural Network Toolbox for Python.

``from nntoolbox import *`` gives MATLAB's names. `nntoolbox.matlab` has base MATLAB's, and `nntoolbox.sklearn` the
estimators. The toolbox loads when its first name is used, and SciPy and matplotlib when they are first needed.
"""

from importlib import import_module

import numpy  # noqa: F401  # A broken installation should fail here, at the import.

_PARTS = ("matlab", "porting", "sklearn", "translator")


def __getattr__(name: str) -> object:
    if name in _PARTS:
        return import_module(f"nntoolbox.{name}")
    if name == "__all__" or not name.startswith("_"):
        from nntoolbox.exports import EXPORTS

        globals().update(EXPORTS, __all__=list(EXPORTS))
    if name not in globals():
        raise AttributeError(f"module 'nntoolbox' has no attribute {name!r}")
    return globals()[name]


def load_ipython_extension(shell: object) -> None:
    """``%load_ext nntoolbox`` adds the ``%%matlab`` cell."""
    import_module("nntoolbox.cli.magic").load(shell)


def __dir__() -> list[str]:
    from nntoolbox.exports import EXPORTS

    return [*EXPORTS, *_PARTS]
