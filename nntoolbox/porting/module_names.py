"""The file names of ports."""

import functools
import importlib.metadata
import keyword
import sys
from collections.abc import Container
from pathlib import Path


def module_name(source: Path, taken: Container[str] = ()) -> str:
    """A port is not named like a Python module, which it would hide from every port beside it: not ``random.py``."""
    name = stem = source.stem if source.suffix in (".m", ".mlx") else source.name
    while name in _reserved() or name in taken or (name != stem and source.with_name(f"{name}.m").exists()):
        name += "_"
    return name


@functools.cache
def _reserved() -> set[str]:
    return {*sys.stdlib_module_names, *importlib.metadata.packages_distributions(), *keyword.kwlist, "nntoolbox"}
