"""What a ``load`` will find, if its file is there when the script is translated."""

import contextlib
import warnings
from pathlib import Path

from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.commands.variables import is_matrix
from nntoolbox.matlab.files.storage import load_variables


def variables_in_file(folder: Path, words: tuple[str, ...]) -> dict[str, bool] | None:
    """The variables that ``load`` will make, if the file is there now, and whether each is a matrix of doubles.

    Their names may hide functions, as ``input`` often does.
    """
    try:
        with contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
            return {name: is_matrix(item) for name, item in load_variables(*words or ["matlab.mat"]).items()}
    except (ToolboxError, OSError, ImportError):
        return None
