"""The packages that only some kinds of file need."""

import importlib
from typing import Any


def library(function: str, module: str, package: str = "") -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise ImportError(f"{function} needs a package for this file: pip install {package or module}") from None
