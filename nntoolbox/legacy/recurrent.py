"""Version 2's Hopfield and Elman networks, and its delay lines."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.classic import newelm
from nntoolbox.constructors.dynamic import add_self_loops
from nntoolbox.constructors.hopfield import newhop
from nntoolbox.constructors.parts import set_learning
from nntoolbox.core.arrays import (
    Array,
    as_column,
    as_count,
    as_finite,
    as_matrix,
    check_size,
    given,
    is_skipped,
    outputs,
    shape_text,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Literals, constructor, toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.sequences import con2seq
from nntoolbox.engine.simulation import sim
from nntoolbox.legacy.bare_weights import (
    network_of,
    read_parameters,
    row_count,
    trained,
    weights_of,
)
from nntoolbox.model.network import Network
from nntoolbox.training.adapt import adapt


@overload
def solvehop(T: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def solvehop(T: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("W B")
def solvehop(T: ArrayLike, *, nargout: int = 1) -> Any:
    """Design a Hopfield network, as `newhop` does (version 2).

    Parameters
    ----------
    T : S x Q matrix
        The patterns to store, of 1 and -1.

    Returns
    -------
    W, B : S x S and S x 1 arrays
        The weights and, with ``nargout=2``, the biases.

    Examples
    --------
    >>> solvehop([[1, -1]]).round(4)
    array([[1.1618]])
    """
    return outputs("solvehop", nargout, *weights_of(newhop(T)))


@constructor(literals=Literals.NESTED, is_random=False)
def nnt2hop(W: ArrayLike, B: ArrayLike) -> Network:
    """Make a Hopfield network of version 2's weights.

    Parameters
    ----------
    W, B : S x S matrix and S x 1 column
        The weights and the biases.

    Returns
    -------
    net : Network
        As `newhop` makes them.

    Examples
    --------
    >>> nnt2hop(2, 0)(1, [], 0.25)
    array([[0.5]])
    """
    net = newhop(np.ones((max(len(as_matrix(W, "nnt2hop: W")), 1), 1)))
    net.LW[0, 0], net.b[0] = W, B
    return net


@overload
def simuhop(A: ArrayLike, W: ArrayLike, B: ArrayLike, TS: int = 1, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def simuhop(A: ArrayLike, W: ArrayLike, B: ArrayLike, TS: int = 1, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("A AA")
def simuhop(A: ArrayLike, W: ArrayLike, B: ArrayLike, TS: int = 1, *, nargout: int = 1) -> Any:
    """Run a Hopfield network: A = satlins(W A + B), again and again (version 2).

    Parameters
    ----------
    A : S x Q matrix
        The states to start from.
    W, B : S x S matrix and S x 1 column
        The weights and the biases.
    TS : int, default 1
        The number of steps.

    Returns
    -------
    A : S x Q array
        The last states.
    AA : S x Q (TS + 1) array
        With ``nargout=2``, the states at the start and after each step, side by side.

    Examples
    --------
    >>> simuhop(0.25, 2, 0, 3, nargout=2)[1]
    array([[0.25, 0.5 , 1.  , 1.  ]])
    """
    start, steps = as_finite(as_column(A, "simuhop: A"), "simuhop: A"), as_count(given(TS, 1), "simuhop: TS", 1)
    states = sim(nnt2hop(W, B), Cell([start.shape[1], steps]), None, Cell([start]))
    return outputs("simuhop", nargout, states[steps - 1].copy(), np.hstack([start, states.to_matrix()]))


@overload
def initelm(P: ArrayLike, S1: int, S2: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def initelm(P: ArrayLike, S1: int, S2: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@overload
def initelm(P: ArrayLike, S1: int, S2: ArrayLike, *, nargout: Literal[3, 4]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 W2 B2", is_random=True)
def initelm(P: ArrayLike, S1: int, S2: ArrayLike, *, nargout: int = 1) -> Any:
    """Starting weights and biases for Elman's network: a recurrent `tansig` layer and a linear one (version 2).

    Parameters
    ----------
    P : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S1, S2 : int
        The sizes of the layers. Targets may stand for S2.

    Returns
    -------
    W1, B1, W2, B2 : arrays
        As many as `nargout` asks for. W1 is S1 x (R + S1): from the inputs, then from the layer itself.

    Examples
    --------
    >>> initelm([[0, 1]], 3, 1).shape
    (3, 4)
    """
    net = newelm(PR=P, S=[S1, row_count(S2, "initelm: S2")], TF=["tansig", "purelin"])
    return outputs("initelm", nargout, *weights_of(net))


def _elman(function: str, W1: Any, B1: Any, W2: Any, B2: Any) -> Network:
    both = as_matrix(W1, f"{function}: W1")
    if both.shape[1] <= len(both):
        raise SizeError(
            f"{function}: W1 needs a column for each input and each of its rows, got {shape_text(both.shape)}."
        )
    net = add_self_loops(network_of(function, (both[:, : -len(both)], B1, "tansig", W2, B2, "purelin")), 1)
    net.LW[0, 0] = both[:, -len(both) :]
    return net


@overload
def simuelm(
    P: ArrayLike,
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    A1: ArrayLike | None = None,
    *,
    nargout: Literal[1] = 1,
) -> Array: ...
@overload
def simuelm(
    P: ArrayLike,
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    A1: ArrayLike | None = None,
    *,
    nargout: Literal[2],
) -> tuple[Array, Array]: ...
@toolbox_function("A1 A2")
def simuelm(
    P: ArrayLike,
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    A1: ArrayLike | None = None,
    *,
    nargout: int = 1,
) -> Any:
    """Run Elman's network over a series: a1 = tansig(W1 [p; a1] + B1), a2 = W2 a1 + B2 (version 2).

    Parameters
    ----------
    P : R x TS matrix
        The inputs, with a column per step.
    W1, B1, W2, B2 : matrices and columns
        As `initelm` gives them.
    A1 : S1 x 1 column, default zeros
        The recurrent layer's output before the first step.

    Returns
    -------
    A1, A2 : arrays with TS columns
        The output alone or, with ``nargout=2``, that of each layer.

    Examples
    --------
    >>> simuelm([1, 0], [[1, 1]], 0, 1, 0).round(4)
    array([[0.7616, 0.642 ]])
    """
    net = _elman("simuelm", W1, B1, W2, B2)
    net.outputConnect = 1
    before = None if is_skipped(A1) else Cell([A1, []]).T
    both = sim(net, con2seq(as_matrix(P, "simuelm: P")), None, before)
    hidden, result = (both[layer : layer + 1, :].to_matrix() for layer in range(2))
    return result if nargout == 1 else outputs("simuelm", nargout, hidden, result)


@overload
def trainelm(
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    P: ArrayLike,
    T: ArrayLike,
    TP: ArrayLike | None = None,
    *,
    nargout: Literal[1] = 1,
) -> Array: ...
@overload
def trainelm(
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    P: ArrayLike,
    T: ArrayLike,
    TP: ArrayLike | None = None,
    *,
    nargout: Literal[2],
) -> tuple[Array, Array]: ...
@overload
def trainelm(
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    P: ArrayLike,
    T: ArrayLike,
    TP: ArrayLike | None = None,
    *,
    nargout: Literal[3, 4, 5, 6],
) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 W2 B2 epochs errors")
def trainelm(
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    P: ArrayLike,
    T: ArrayLike,
    TP: ArrayLike | None = None,
    *,
    nargout: int = 1,
) -> Any:
    """Train Elman's network as `trainbpx` would, with a gradient that stops at the delay (version 2).

    Parameters
    ----------
    W1, B1, W2, B2 : matrices and columns
        As `initelm` gives them.
    P, T : R x TS and S2 x TS matrices
        The inputs and the targets, with a column per step.
    TP : row, optional
        As for `trainbpx`, but by default 5 epochs between lines, 500 epochs, a goal of 0.01, a rate of 0.001 and a
        momentum of 0.95.

    Returns
    -------
    W1, B1, W2, B2 : arrays
        The trained weights and biases, as many as `nargout` asks for.
    epochs : int
        The number of epochs that were run.
    errors : 2 x (epochs + 1) array
        The sum of squared errors, and below it the learning rate.

    Examples
    --------
    >>> trainelm([[0, 0]], 0, 0, 0, [1], [2], [1, 1, 0, 0.5], nargout=4)[3]
    TRAINELM: 0/1 epochs, SSE = 4.
    TRAINELM: 1/1 epochs, SSE = 1.
    array([[1.]])
    """
    net = _elman("trainelm", W1, B1, W2, B2)
    net.derivFcn = "staticderiv"
    rates = {"lr": 0.001, "lr_inc": 1.05, "lr_dec": 0.7, "mc": 0.95, "max_perf_inc": 1.04}
    fields = read_parameters("trainelm", TP, show=5, epochs=500, goal=0.01, **rates)
    fields["lr"] /= 2  # Version 2 descends half the sum of squares.
    series = con2seq(as_matrix(P, "trainelm: P")), con2seq(as_matrix(T, "trainelm: T"))
    return trained("trainelm", net, "traingdx", series, fields, nargout)


@toolbox_function("Y")
def delaysig(X: ArrayLike, D1: int, D2: int | None = None) -> Array:
    """A series with its delayed copies below it, which start with zeros (version 2).

    Parameters
    ----------
    X : R x TS matrix
        The series, with a column per step.
    D1, D2 : int; D2 is optional
        The shortest and the longest delay. One alone is the longest, from 0.

    Returns
    -------
    Y : array with TS columns
        R rows for each delay in turn.

    Examples
    --------
    >>> delaysig([1, 2, 3], 1)
    array([[1., 2., 3.],
           [0., 1., 2.]])
    """
    series, first = as_matrix(X, "delaysig: X"), 0 if is_skipped(D2) else as_count(D1, "delaysig: D1")
    last = as_count(given(D2, D1), "delaysig: the longest delay", first)
    check_size((last + 1, len(series), series.shape[1] + 1), "delaysig: the result")
    padded = np.pad(series, ((0, 0), (last, 0)))
    return np.vstack([padded[:, last - delay :][:, : series.shape[1]] for delay in range(first, last + 1)])


@overload
def adaptwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, lr: float = 0.1, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def adaptwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, lr: float = 0.1, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@overload
def adaptwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, lr: float = 0.1, *, nargout: Literal[3, 4]
) -> tuple[Any, ...]: ...
@toolbox_function("A E W B")
def adaptwh(W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, lr: float = 0.1, *, nargout: int = 1) -> Any:
    """Adapt a linear layer by the Widrow-Hoff rule, after each sample in turn (version 2).

    Parameters
    ----------
    W, B : S x R matrix and S x 1 column
        The starting weights and biases.
    P, T : R x TS and S x TS matrices
        The inputs and the targets, with a column per step.
    lr : float, default 0.1
        The learning rate.

    Returns
    -------
    A, E : S x TS arrays
        The outputs and, with `nargout`, the errors, from before each change.
    W, B : arrays
        The last weights and biases.

    Examples
    --------
    >>> adaptwh(0, 0, [1, 1], [2, 2], 0.25)
    array([[0., 1.]])
    """
    net = network_of("adaptwh", (W, B, "purelin"))
    net.adaptFcn = net.toolbox_release.adapt_function
    set_learning(net.links_by_key.values(), "", "learnwh", lr=given(lr, 0.1))
    net, A, E = adapt(net, con2seq(as_matrix(P, "adaptwh: P")), con2seq(as_matrix(T, "adaptwh: T")), nargout=3)
    return outputs("adaptwh", nargout, A.to_matrix(), E.to_matrix(), *weights_of(net))
