"""A function file as a Python function, for a network that names it."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.core.cell import duplicate
from nntoolbox.core.workspace import current, holding_folder
from nntoolbox.matlab.language.calls import call, count_inputs
from nntoolbox.matlab.values import UNDEFINED, normalized
from nntoolbox.translator.evaluation import str2func


def function_in(file: Path) -> Callable[..., Any]:
    """The file gets as many arguments as it names, since each version of the toolbox gave another number."""
    path = current().path
    path.insert(0, Path.cwd())  # The file may call what the script can.
    try:
        with holding_folder(), contextlib.chdir(file.parent):
            function = str2func(file.stem)
    finally:
        del path[0]
    count = count_inputs(function)  # negative if it ends with varargin

    def called(*arguments: Any) -> Any:
        given = [normalized(duplicate(argument)) for argument in (arguments if count < 0 else arguments[:count])]
        return call(function, *given, *[UNDEFINED] * (max(count, -count - 1) - len(given)))

    return called
