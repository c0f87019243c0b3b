"""Version 2's radial basis networks."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.radial import newrb, newrbe
from nntoolbox.core.arrays import (
    Array,
    as_column,
    as_matrix,
    check_samples,
    known_samples,
    outputs,
)
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.workspace import current
from nntoolbox.functions.transfer import radbas
from nntoolbox.functions.weighting import dist, dotprod, netprod, netsum
from nntoolbox.legacy.bare_weights import (
    read_parameters,
    shown_epochs,
    weights_of,
)


@overload
def solverb(P: ArrayLike, T: ArrayLike, DP: ArrayLike | None = None, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def solverb(P: ArrayLike, T: ArrayLike, DP: ArrayLike | None = None, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@overload
def solverb(
    P: ArrayLike, T: ArrayLike, DP: ArrayLike | None = None, *, nargout: Literal[3, 4, 5, 6]
) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 W2 B2 neurons errors")
def solverb(P: ArrayLike, T: ArrayLike, DP: ArrayLike | None = None, *, nargout: int = 1) -> Any:
    """Design a radial basis network a neuron at a time, as `newrb` does (version 2).

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    DP : row, optional
        The neurons between progress lines (25), the most neurons (Q), the goal for the sum of squared errors (0.02) and
        the spread (1). NaN or a shorter row leaves the rest at their defaults.

    Returns
    -------
    W1, B1, W2, B2 : arrays
        The weights and biases for `simurb`, as many as `nargout` asks for.
    neurons : float
        How many it took.
    errors : 1 x (neurons + 1) array
        The sum of squared errors with none, one and so on.

    Examples
    --------
    >>> solverb([1, 2, 3, 4], [0, 1, 0, 0], [1, 1])
    SOLVERB: 0/1 neurons, SSE = 0.75.
    SOLVERB: 1/1 neurons, SSE = 0.217295.
    array([[2.]])
    """
    targets = as_matrix(T, "solverb: T")
    fields = read_parameters("solverb", DP, show=25, neurons=targets.shape[1], goal=0.02, spread=1)
    inputs = as_matrix(P, "solverb: P")
    check_samples("solverb", inputs, targets)
    inputs, targets = known_samples("solverb", P=inputs, T=targets)
    count = 1 if current().release.newrb_sums_squares else targets.size
    net, tr = newrb(inputs, targets, fields["goal"] / count, fields["spread"], fields["neurons"], np.nan, nargout=2)
    errors, neurons = count * tr.perf, net.layers[0].size
    for size in shown_epochs(neurons, fields["show"]):
        print(f"SOLVERB: {size}/{fields['neurons']:g} neurons, SSE = {errors[size]:g}.")
    return outputs("solverb", nargout, *weights_of(net), float(neurons), errors[None])


@overload
def solverbe(P: ArrayLike, T: ArrayLike, spread: float = 1, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def solverbe(P: ArrayLike, T: ArrayLike, spread: float = 1, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@overload
def solverbe(P: ArrayLike, T: ArrayLike, spread: float = 1, *, nargout: Literal[3, 4]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 W2 B2")
def solverbe(P: ArrayLike, T: ArrayLike, spread: float = 1, *, nargout: int = 1) -> Any:
    """Design a radial basis network that meets its targets exactly, as `newrbe` does (version 2).

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    spread : float, default 1
        The distance at which a neuron's response has fallen to 0.5.

    Returns
    -------
    W1, B1, W2, B2 : arrays
        The weights and biases for `simurb`, as many as `nargout` asks for.

    Examples
    --------
    >>> simurb(2, *solverbe([1, 2], [5, 7], nargout=4)).round(6)
    array([[7.]])
    """
    return outputs("solverbe", nargout, *weights_of(newrbe(P, T, spread)))


@overload
def simurb(
    P: ArrayLike, W1: ArrayLike, B1: ArrayLike, W2: ArrayLike, B2: ArrayLike, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def simurb(
    P: ArrayLike, W1: ArrayLike, B1: ArrayLike, W2: ArrayLike, B2: ArrayLike, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@toolbox_function("A1 A2")
def simurb(P: ArrayLike, W1: ArrayLike, B1: ArrayLike, W2: ArrayLike, B2: ArrayLike, *, nargout: int = 1) -> Any:
    """The output of a radial basis network, A2 = W2 radbas(B1 dist(W1, P)) + B2 (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W1, B1, W2, B2 : matrices and columns
        The weights and biases of the radial layer and of the linear one.

    Returns
    -------
    A1, A2 : arrays with Q columns
        The output alone or, with ``nargout=2``, that of each layer.

    Examples
    --------
    >>> simurb(1, 1, 1, 2, 3)
    array([[5.]])
    """
    responses = radbas(netprod(dist(W1, as_matrix(P, "simurb: P")), as_column(B1, "simurb: B1")))
    result = netsum(dotprod(W2, responses), as_column(B2, "simurb: B2"))
    return result if nargout == 1 else outputs("simurb", nargout, responses, result)
