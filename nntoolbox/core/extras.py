"""The heavier packages, which are installed as extras and loaded on use."""

import importlib
from typing import Any


def library(function: str, module: str, package: str = "") -> Any:
    """Import a module for `function`. `package` is its name for pip, where that is not the module's first part."""
    try:
        return importlib.import_module(module)
    except ImportError:
        name = package or module.partition(".")[0]
        raise ImportError(f"{function} needs a package that is not installed: pip install {name}") from None
