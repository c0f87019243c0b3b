"""`genFunction`. It imports its machinery on first use, which keeps ``import nntoolbox`` quick."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.matfile.public import _as_path
from nntoolbox.model.network import Network, as_network


@toolbox_function(shows=False, changes_path=True)
def genFunction(net: Network, path: str | os.PathLike[str] = "neural_function", *options: Any) -> Path:
    """Write a network as a stand-alone function, with its scaling and delays, named after the file.

    Parameters
    ----------
    path : str or path
        A ``.py`` file (the default) needs only NumPy. A ``.m`` file runs in MATLAB or Octave without a toolbox.
    *options
        MATLAB's ``"MatrixOnly", "yes"`` is accepted where it changes nothing: for one input, one output and
        no delays. So is ``"ShowLinks"``.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> import runpy, tempfile
    >>> net = newlin([-1, 1], 1)
    >>> net.IW[0, 0], net.b[0] = 2, 1
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     line = runpy.run_path(str(genFunction(net, f"{folder}/line.py")))["line"]
    >>> line([0, 1, 2])
    array([[1., 3., 5.]])
    """
    from nntoolbox.codegen.generation import write_function

    return write_function(as_network(net, "genFunction"), _as_path(path, "genFunction"), options)
