"""`genFunction`. It imports its machinery on first use, which keeps ``import nntoolbox`` quick."""

from __future__ import annotations

import os
from pathlib import Path

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.model.network import Network, as_network


@toolbox_function("file", shows=False, changes_path=True)
def genFunction(net: Network, path: str | os.PathLike[str] = "neural_function", *options: str) -> Path:
    """Write a network as a stand-alone function, with its scaling and delays, named after the file.

    The function is ``Y, Xf, Af = name(X, Xi, Ai)``, with the arguments and results of `sim`.

    Parameters
    ----------
    net : Network
        A trained or configured network.
    path : str or path, default "neural_function"
        A ``.py`` file needs only NumPy. A ``.m`` file runs in MATLAB or Octave without a toolbox. A name with
        no ending means ``.py`` here, and ``.m`` in a MATLAB script.
    *options : names and values, each "no" by default
        ``"MatrixOnly", "yes"``: the function takes a matrix per input and per delayed signal, and gives a matrix
        per output, as in ``y1, xf1 = name(x1, xi1)``. With delays, the columns are then time steps.
        ``"ShowLinks", "yes"``: print the file's name.

    Returns
    -------
    file : Path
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

    return write_function(as_network(net, "genFunction"), path, options, ".py")
