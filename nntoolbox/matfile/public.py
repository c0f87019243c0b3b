"""`load` and `save`. Each imports its machinery on first use, which keeps ``import nntoolbox`` quick."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError

if TYPE_CHECKING:
    from pathlib import Path


@toolbox_function("variables")
def load(path: str | os.PathLike[str], *names: str, python_types: bool = True) -> dict[str, Any]:
    """Read a MAT-file of any version, with the networks in it ready to simulate and train.

    Nothing in the file is executed. A value that cannot be loaded, such as a function handle or a network with a
    function that the toolbox lacks, raises an error only when it is used.

    Parameters
    ----------
    path : str or path
        ``.mat`` may be left off. If there is no such file, it may name example data, such as ``"wine_dataset"``.
    *names : str
        The variables to read, in which ``*`` matches anything. By default all are read.
    python_types : bool, default True
        Whether lists, dicts, whole numbers and 1-D arrays that `save` wrote come back as such, or as MATLAB
        would see them.

    Returns
    -------
    variables : dict
        By name: a float, bool or str for a single number or a row of text, an array for a matrix, and `Cell`,
        `Struct`, `StructArray`, `Network` or a training record, whose sample indices count from 0.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(f"{folder}/lab.mat", P=np.eye(2), title="Lab 1")
    ...     saved = load(f"{folder}/lab.mat")
    >>> saved["title"], saved["P"].shape
    ('Lab 1', (2, 2))
    """
    from nntoolbox.matfile.loading import variables_of

    return variables_of(_as_path(path, "load"), names, python_types)


@toolbox_function("")
def save(path: str | os.PathLike[str], /, *unnamed: Any, **variables: Any) -> None:
    """Write variables to a MAT-file that `load` reads back exactly, and that SciPy and Octave open.

    Networks take the layout of the toolbox's version 8. If anything fails, a file that was there stays as it was.

    Parameters
    ----------
    path : str or path
        ``.mat`` is added to a name without an extension.
    *unnamed
        Refused: every variable needs its name, as in ``net=net``.
    **variables
        Networks, training records, numbers, arrays, text, cells, structs, lists and dicts, nested as you like.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(f"{folder}/lab.mat", sizes=[3, 1], rate=0.1)
    ...     load(f"{folder}/lab.mat")
    {'sizes': [3, 1], 'rate': 0.1}
    """
    if unnamed:
        raise ArgumentTypeError("save: give each variable with its name, as in save('lab.mat', net=net, P=P).")
    file = _as_path(path, "save")
    save_as(file if file.suffix else file.with_name(file.name + ".mat"), variables)


def save_as(
    file: Path, variables: Mapping[str, Any], *, version: str = "7", append: bool = False, compress: bool = True
) -> None:
    """`save` with MATLAB's flags. `version` is "4", "6", "7" or "7.3"; with `append`, a file keeps its own."""
    from nntoolbox.matfile.saving import write_variables

    write_variables(file, variables, version, append, compress)


def _as_path(path: Any, function: str) -> Path:
    from pathlib import Path

    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        found = repr(path) if isinstance(path, str) else type(path).__name__
        raise ArgumentTypeError(f"{function}: expected the name of a file, got {found}.")
    return Path(path).expanduser()
