"""Removing the parts of a network that have no elements."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from nntoolbox.core.arrays import Array, as_counts, is_skipped, outputs
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import constructor, toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SubscriptError
from nntoolbox.model.network import Network, as_network


@overload
def prune(net: Network, *, nargout: Literal[1] = 1) -> Network: ...
@overload
def prune(net: Network, *, nargout: Literal[2]) -> tuple[Network, Array]: ...
@overload
def prune(net: Network, *, nargout: Literal[3, 4]) -> tuple[Any, ...]: ...
@constructor("net pi pl po", is_random=False)
def prune(net: Network, *, nargout: int = 1) -> Any:
    """Remove the inputs, layers and outputs whose size is 0.

    Parameters
    ----------
    net : Network
        It is left as it is.

    Returns
    -------
    net : Network
        A copy without those parts.
    pi, pl, po : rows
        With `nargout`, the numbers from 1 of the inputs, layers and outputs that went, for `prunedata`.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> net.numInputs = 2
    >>> prune(net, nargout=2)[1]
    array([[2.]])
    """
    net = as_network(net, "prune").copy()
    sizes = [np.array(each) for each in (net.input_sizes, net.layer_sizes, net.output_sizes)]
    net.keep_parts(np.flatnonzero(sizes[0]).tolist(), np.flatnonzero(sizes[1]).tolist())
    return outputs("prune", nargout, net, *(np.flatnonzero(each == 0)[None] + 1.0 for each in sizes))


@overload
def prunedata(*arguments: Any, nargout: Literal[1] = 1) -> Cell: ...
@overload
def prunedata(*arguments: Any, nargout: Literal[2]) -> tuple[Cell, Cell]: ...
@overload
def prunedata(*arguments: Any, nargout: Literal[3, 4]) -> tuple[Any, ...]: ...
@toolbox_function("Xp Xip Aip Tp")
def prunedata(*arguments: Any, nargout: int = 1) -> Any:
    """Remove the signals that go with the parts that `prune` removed.

    Call it as ``prunedata(pi, pl, po, X, Xi, Ai, T)``. The network may come first.

    Parameters
    ----------
    pi, pl, po : rows
        As `prune` gave them.
    X, Xi, Ai, T : Cells, optional
        The inputs, the delays' first contents and the targets of the whole network.

    Returns
    -------
    Xp, Xip, Aip, Tp : Cells
        The same for the pruned network, as many as `nargout` asks for.

    Examples
    --------
    >>> prunedata(2, [], [], Cell.from_rows([[1, 2], [3, 4]]))
    {[1]  [2]}
    """
    rest = arguments[1:] if arguments and isinstance(arguments[0], Network) else arguments
    if not 4 <= len(rest) <= 7:
        raise ArgumentTypeError("prunedata: expected pi, pl and po, and then X, Xi, Ai and T.")
    inputs, layers, targets = (as_counts(numbers, "prunedata: pi, pl and po", 1) - 1 for numbers in rest[:3])
    return outputs("prunedata", nargout, *map(_without_rows, rest[3:], (inputs, inputs, layers, targets)))


def _without_rows(data: Any, rows: Any) -> Any:
    """In a matrix, a signal of no elements takes no rows."""
    if not isinstance(data, Cell) or is_skipped(data):
        return duplicate(data)
    if rows.max(initial=-1) >= data.shape[0]:
        raise SubscriptError(f"prunedata: the data have {data.shape[0]} signals, so number {rows.max() + 1} cannot go.")
    return data[np.delete(np.arange(data.shape[0]), rows), :]
