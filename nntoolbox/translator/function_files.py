"""A function file as a Python function, for a network that names it."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.core.cell import duplicate
from nntoolbox.core.workspace import current, holding_folder
from nntoolbox.matlab.language.calls import call, count_inputs
from nntoolbox.matlab.values import normalized
from nntoolbox.translator.evaluation import str2func


def function_in(file: Path) -> Callable[..., Any]:
    """It passes on only as many arguments as the file names, since each version of the toolbox gave more."""
    path = current().path
    path.insert(0, Path.cwd())  # The file may call what the script can.
    try:
        with holding_folder(), contextlib.chdir(file.parent):
            function = str2func(file.stem)
    finally:
        del path[0]
    most = count if (count := count_inputs(function)) >= 0 else None
    return lambda *arguments: call(function, *(normalized(duplicate(argument)) for argument in arguments[:most]))
