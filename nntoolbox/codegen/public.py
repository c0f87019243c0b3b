"""`genFunction`, `equations` and `explain`. Their machinery loads on first use, to keep ``import nntoolbox`` quick."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nntoolbox.core.arrays import Array, as_count, given, is_skipped
from nntoolbox.core.cell import brief
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.model.network import Network, as_network

_MOST_TO_TYPESET = 50_000  # characters; more would stall a notebook's page


@toolbox_function("file", shows=False, changes_path=True)
def genFunction(net: Network, path: str | os.PathLike[str] = "neural_function", *options: str) -> Path:
    """Write a network as a stand-alone function, with its scaling and delays, named after the file.

    In Python and MATLAB it is ``Y, Xf, Af = name(X, Xi, Ai)``, with the arguments and results of `sim`.
    In C it is ``void name(const double *x, double *y)`` for one sample, and with delays it takes a ``name_state *``
    first. In ONNX, samples are the rows of ``x`` and ``y``, and delay states are further inputs and outputs.

    Parameters
    ----------
    net : Network
        A trained or configured network.
    path : str or path, default "neural_function"
        A ``.py`` file needs only NumPy. A ``.m`` file runs in MATLAB or Octave without a toolbox. A ``.c`` file
        is C99 and allocates nothing. Writing a ``.onnx`` file needs the package onnx.
        A name with no ending means ``.py`` here, and ``.m`` in a MATLAB script.
    *options : names and values, none by default
        ``"MatrixOnly", "yes"``: the function takes a matrix per input and per delayed signal, and gives a matrix
        per output, as in ``y1, xf1 = name(x1, xi1)``. With delays, the columns are then time steps.
        ``"Precision", "single"``: C and ONNX use 32-bit numbers.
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


class Shown(str):
    """Text that a prompt shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


class Equations(Shown):
    """A network's equations as text, which a notebook typesets."""

    typeset: Callable[[], str]

    def _repr_latex_(self) -> str | None:
        return self.typeset() if len(self) <= _MOST_TO_TYPESET else None


class Explanation(Shown):
    """A worked example as text. `values` has each stage's column in full, by its name."""

    values: dict[str, Array]


def _as_digits(digits: Any, function: str) -> int:
    if (count := as_count(digits, f"{function}: digits", 1)) > 17:
        raise ArgumentError(f"{function}: a double has at most 17 significant digits, but digits is {count}.")
    return count


@toolbox_function("text")
def equations(net: Network, format: str = "text", digits: int | None = None) -> Equations:
    """A network's whole formula with its numbers, including the scaling and the rows that are dropped.

    There is an equation for each element of each signal, counted from 1: x is an input, p the same after processing,
    n a net input, a a layer's output and y an output. So ``a2_3`` is neuron 3 of layer 2.

    Parameters
    ----------
    net : Network
        A trained or configured network.
    format : "text" or "latex", default "text"
        LaTeX is one ``align*`` environment of amsmath's.
    digits : int, optional
        The significant digits of each number. By default they are the fewest, from 6, with which the outputs stay
        within 1e-6 of their spread on trial samples. 17 gives the numbers exactly.

    Returns
    -------
    text : str
        The equations. A notebook typesets them.

    Examples
    --------
    >>> net = newff([[0, 1], [0, 1]], [1], ["logsig"])
    >>> net.IW[0, 0], net.b[0] = [2, -3], 0.5
    >>> equations(net)
    x is an input, ...
    Layer 1: logsig
      n1_1 = 2*x1 - 3*x2 + 0.5
      a1_1 = 1/(1 + exp(-n1_1))
    <BLANKLINE>
    Output 1
      y1 = a1_1
    """
    from nntoolbox.codegen.mathematics import Formulas, Latex, PlainText

    net, chosen = as_network(net, "equations"), str(given(format, "text")).lower()
    if chosen not in ("text", "latex"):
        raise ArgumentError(
            f"equations: the format must be 'text' or 'latex', got {brief(format)}. The digits come third."
        )
    formulas = Formulas(net, None if is_skipped(digits) else _as_digits(digits, "equations"), "equations")
    result = Equations(formulas.written(Latex if chosen == "latex" else PlainText))
    result.typeset = partial(formulas.written, Latex)
    return result


@toolbox_function("text")
def explain(net: Network, x: Any = None, Xi: Any = None, Ai: Any = None, digits: int = 5) -> Explanation:
    """Each stage's value for one sample, laid out as a textbook does, to check a hand calculation against.

    Parameters
    ----------
    net : Network
        A trained or configured network, with R input elements.
    x : R x 1 column, or a Cell of one time step; optional for a network with no inputs
        The sample.
    Xi, Ai : Cell, default zeros
        What the input delays and the layer delays hold, as for `sim`.
    digits : int, default 5
        The significant digits that are shown. The calculation uses them all.

    Returns
    -------
    text : str
        The worked example, with large matrices cut short. ``text.values`` has each stage's whole column by its name,
        which counts from 1, as in ``text.values["n1"]``.

    Examples
    --------
    >>> net = newp([[-9, 9], [-9, 9]], 1)
    >>> net.IW[0, 0], net.b[0] = [3, 2], 1.2
    >>> explain(net, [-5, 6])
    Input 1
    ...
    Layer 1: hardlim
      n1 = IW1_1 * p1 + b1
         = [3  2] * [-5] + [1.2] = [-1.8]
                    [ 6]
    <BLANKLINE>
      a1 = hardlim(n1) = [0]
    ...
    """
    from nntoolbox.codegen.worked_example import worked_example

    text, values = worked_example(as_network(net, "explain"), x, Xi, Ai, _as_digits(given(digits, 5), "explain"))
    result = Explanation(text)
    result.values = values
    return result
