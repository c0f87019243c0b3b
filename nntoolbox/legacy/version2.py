"""Version 2's functions, which old textbooks still print. They pass bare weights, and measure the sum of squares.

A network is written as its layers in turn: ``W1, B1, F1, W2, B2, F2``. `TP` lists the training parameters in a
fixed order, and NaN or a short list leaves the rest at their defaults.
"""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.classic import newff
from nntoolbox.constructors.linear import newlind
from nntoolbox.constructors.parts import set_learning
from nntoolbox.core.arrays import (
    Array,
    as_array,
    as_matrix,
    check_samples,
    known_samples,
    outputs,
)
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.core.kinds import REALS
from nntoolbox.functions.initialisers import rands
from nntoolbox.functions.linear import DEPENDENT_INPUTS, basic_solution, maxlinlr
from nntoolbox.functions.transfer import Transfer, logsig, purelin, tansig
from nntoolbox.legacy.bare_weights import (
    COMMON,
    backpropagated,
    network_of,
    read_parameters,
    row_count,
    simulated,
    trained,
    weights_of,
)


@overload
def initlin(P: ArrayLike, T: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def initlin(P: ArrayLike, T: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("W B", is_random=True)
def initlin(P: ArrayLike, T: ArrayLike, *, nargout: int = 1) -> Any:
    """Random weights and biases for one layer, between -1 and 1 (version 2).

    `initp` is the same.

    Parameters
    ----------
    P : int or R x Q matrix
        The number of inputs, or data with that many rows.
    T : int or S x Q matrix
        The number of neurons, or targets with that many rows.

    Returns
    -------
    W : S x R array
        The weights.
    B : S x 1 array
        With ``nargout=2``, the biases.

    Examples
    --------
    >>> [part.shape for part in initlin([[0, 1], [0, 1]], 3, nargout=2)]
    [(3, 2), (3, 1)]
    """
    neurons = row_count(T, "initlin: T")
    return outputs("initlin", nargout, rands(neurons, row_count(P, "initlin: P")), rands(neurons))


initp = alias("initp", initlin)


@overload
def initff(P: ArrayLike, *layers: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def initff(P: ArrayLike, *layers: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Array, ...]: ...
@toolbox_function("W1 B1 ...", is_random=True)
def initff(P: ArrayLike, *layers: Any, nargout: int = 1) -> Any:
    """Starting weights and biases for a multilayer network, by `initnw` (version 2).

    Call it as ``W1, B1, W2, B2 = initff(P, S1, F1, S2, F2, nargout=4)``.

    Parameters
    ----------
    P : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    *layers : int and transfer function
        The size and the transfer function of each layer in turn. Targets may stand for the last size.

    Returns
    -------
    W1, B1, ... : arrays
        The weights and the biases of each layer in turn, as many as `nargout` asks for.

    Examples
    --------
    >>> [part.shape for part in initff([[0, 1]], 3, "tansig", 1, "purelin", nargout=4)]
    [(3, 1), (3, 1), (1, 3), (1, 1)]
    """
    if not layers or len(layers) % 2:
        raise ArgumentTypeError("initff: each layer needs its size and its transfer function.")
    net = newff(PR=P, S=[row_count(size, "initff: S") for size in layers[::2]], TF=list(layers[1::2]))
    return outputs("initff", nargout, *weights_of(net))


@overload
def solvelin(P: ArrayLike, T: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def solvelin(P: ArrayLike, T: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("W B")
def solvelin(P: ArrayLike, T: ArrayLike, *, nargout: int = 1) -> Any:
    """The weights of a linear layer with the least sum of squared errors (version 2).

    With one output the layer has no bias, and W = T / P. With two, it is `newlind`.

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.

    Returns
    -------
    W : S x R array
        The weights.
    B : S x 1 array
        With ``nargout=2``, the biases.

    Examples
    --------
    >>> solvelin([1, 2], [2, 4]).round(10)
    array([[2.]])
    """
    if nargout > 1:
        return outputs("solvelin", nargout, *weights_of(newlind(P, T)))
    inputs, targets = as_matrix(P, "solvelin: P"), as_matrix(T, "solvelin: T")
    check_samples("solvelin", inputs, targets)
    solution = basic_solution(*known_samples("solvelin", P=inputs, T=targets))
    solution.warn_if_deficient("solvelin", DEPENDENT_INPUTS)
    return solution.weights


@overload
def simuff(P: ArrayLike, *layers: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def simuff(P: ArrayLike, *layers: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Array, ...]: ...
@toolbox_function("A1 ...")
def simuff(P: ArrayLike, *layers: Any, nargout: int = 1) -> Any:
    """The output of a multilayer network that is given by its weights (version 2).

    Call it as ``simuff(P, W1, B1, F1, W2, B2, F2)``. Each layer computes F(W p + B).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W1, B1, F1, ... : matrix, column and transfer function
        The weights, the biases and the transfer function of each layer in turn.

    Returns
    -------
    A1, ... : arrays with Q columns
        The output of the last layer or, with `nargout` above 1, of each layer in turn.

    Examples
    --------
    >>> simuff([1, 2], 2, 1, "purelin", 3, 0, "purelin")
    array([[ 9., 15.]])
    """
    depths = range(3, len(layers) + 1, 3) if nargout > 1 else [len(layers)]
    return outputs("simuff", nargout, *(simulated("simuff", P, layers[:depth]) for depth in depths))


@toolbox_function("A")
def simulin(P: ArrayLike, W: ArrayLike, B: ArrayLike | None = None) -> Array:
    """The output of a linear layer, A = W P + B (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W : S x R matrix
        The weights.
    B : S x 1 column, optional
        The biases.

    Returns
    -------
    A : S x Q array
        The outputs.

    Examples
    --------
    >>> simulin([1, 2], 2, 1)
    array([[3., 5.]])
    """
    return simulated("simulin", P, (W, B, "purelin"))


@toolbox_function("A")
def simup(P: ArrayLike, W: ArrayLike, B: ArrayLike | None = None) -> Array:
    """The output of a perceptron, A = hardlim(W P + B) (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W : S x R matrix
        The weights.
    B : S x 1 column, optional
        The biases.

    Returns
    -------
    A : S x Q array
        The outputs, 0 or 1.

    Examples
    --------
    >>> simup([0, 2], 1, -1)
    array([[0., 1.]])
    """
    return simulated("simup", P, (W, B, "hardlim"))


@overload
def trainwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def trainwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@overload
def trainwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[3]
) -> tuple[Array, Array, int]: ...
@overload
def trainwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[4]
) -> tuple[Array, Array, int, Array]: ...
@toolbox_function("W B epochs errors")
def trainwh(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: int = 1
) -> Any:
    """Train a linear layer by the Widrow-Hoff rule (version 2).

    Each epoch adds lr E P' to W, where E is the errors.

    Parameters
    ----------
    W, B : S x R matrix and S x 1 column
        The starting weights and biases.
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    TP : row, optional
        The epochs between progress lines (25), the most epochs (100), the goal for the sum of squared errors (0.02) and
        the learning rate (`maxlinlr`). NaN or a shorter row leaves the rest at their defaults.

    Returns
    -------
    W, B : arrays
        The trained weights and biases. Ask for all but the first output with `nargout`.
    epochs : int
        The number of epochs that were run.
    errors : 1 x (epochs + 1) array
        The sum of squared errors at the start and after each epoch.

    Examples
    --------
    >>> trainwh(0, 0, [1], [2], [10, 1, 0, 0.25])
    TRAINWH: 0/1 epochs, SSE = 4.
    TRAINWH: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    net, fields = (
        network_of("trainwh", (W, B, "purelin")),
        read_parameters("trainwh", TP, **COMMON | {"epochs": 100}, lr=0),
    )
    set_learning(net.links_by_key.values(), "", "learnwh", lr=fields.pop("lr") or maxlinlr(P, "bias"))
    return trained("trainwh", net, "trainb", (P, T), fields, nargout)


@overload
def trainp(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def trainp(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@overload
def trainp(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[3]
) -> tuple[Array, Array, int]: ...
@overload
def trainp(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[4]
) -> tuple[Array, Array, int, Array]: ...
@toolbox_function("W B epochs errors")
def trainp(
    W: ArrayLike, B: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: int = 1
) -> Any:
    """Train a perceptron by its rule, on all the samples at once (version 2).

    Each epoch adds E P' to W, where E is the errors.

    Parameters
    ----------
    W, B : S x R matrix and S x 1 column
        The starting weights and biases.
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    TP : row, optional
        The epochs between progress lines (1), and the most epochs (100). NaN or a shorter row leaves the rest at their
        defaults.

    Returns
    -------
    W, B : arrays
        The trained weights and biases. Ask for all but the first output with `nargout`.
    epochs : int
        The number of epochs that were run.
    errors : 1 x (epochs + 1) array
        The sum of squared errors at the start and after each epoch.

    Examples
    --------
    >>> trainp(0, 0, [-1, 1], [0, 1])
    TRAINP: 0/100 epochs, SSE = 1.
    TRAINP: 1/100 epochs, SSE = 0.
    array([[1.]])
    """
    net = network_of("trainp", (W, B, "hardlim"))
    set_learning(net.links_by_key.values(), "", "learnp")
    return trained("trainp", net, "trainb", (P, T), read_parameters("trainp", TP, show=1, epochs=100), nargout)


@overload
def trainbp(*arguments: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def trainbp(*arguments: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 ...")
def trainbp(*arguments: Any, nargout: int = 1) -> Any:
    """Train a multilayer network by backpropagation (version 2).

    Call it as ``trainbp(W1, B1, F1, W2, B2, F2, P, T, TP)``. It descends half the sum of squared errors.

    Parameters
    ----------
    W1, B1, F1, ... : matrix, column and transfer function
        The weights, the biases and the transfer function of each layer in turn.
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    TP : row, optional
        The epochs between progress lines (25), the most epochs (1000), the goal for the sum of squared errors (0.02),
        and the learning rate (0.01). NaN or a shorter row leaves the rest at their defaults.

    Returns
    -------
    W1, B1, ... : arrays
        The trained weights and biases of each layer in turn, as many as `nargout` asks for.
    epochs : int
        The number of epochs that were run.
    errors : 1 x (epochs + 1) array
        The sum of squared errors at the start and after each epoch.

    Examples
    --------
    >>> trainbp(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25])
    TRAINBP: 0/1 epochs, SSE = 4.
    TRAINBP: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    return backpropagated("trainbp", "traingd", arguments, nargout, lr=0.01)


@overload
def trainbpx(*arguments: Any, nargout: Literal[1] = 1) -> Array: ...
@overload
def trainbpx(*arguments: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8]) -> tuple[Any, ...]: ...
@toolbox_function("W1 B1 ...")
def trainbpx(*arguments: Any, nargout: int = 1) -> Any:
    """Train a multilayer network by backpropagation, with momentum and an adaptive rate (version 2).

    Call it as ``trainbpx(W1, B1, F1, W2, B2, F2, P, T, TP)``. The method is that of `traingdx`.

    Parameters
    ----------
    W1, B1, F1, ... : matrix, column and transfer function
        The weights, the biases and the transfer function of each layer in turn.
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample.
    TP : row, optional
        The epochs between progress lines (25), the most epochs (1000), the goal for the sum of squared errors (0.02),
        the learning rate (0.01), the factors by which it rises (1.05) and falls (0.7), the momentum (0.9), and the
        largest ratio of new error to old that is accepted (1.04). NaN or a shorter row leaves the rest at their
        defaults.

    Returns
    -------
    W1, B1, ... : arrays
        The trained weights and biases of each layer in turn, as many as `nargout` asks for.
    epochs : int
        The number of epochs that were run.
    errors : 2 x (epochs + 1) array
        The sum of squared errors, and below it the learning rate, at the start and after each epoch.

    Examples
    --------
    >>> trainbpx(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25]).round(6)
    TRAINBPX: 0/1 epochs, SSE = 4.
    TRAINBPX: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    own = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "mc": 0.9, "max_perf_inc": 1.04}
    return backpropagated("trainbpx", "traingdx", arguments, nargout, **own)


def _delta(transfer: Transfer, A: Any, E: Any, W: Any) -> Array:
    output = as_matrix(A, "A")
    errors = 1.0 if E is None else as_matrix(E, "E") if W is None else as_matrix(W, "W").T @ as_matrix(E, "D")
    delta: Array = transfer.derivative(None, output) * errors
    return delta


@toolbox_function("delta", REALS)
def deltalin(A: ArrayLike, E: ArrayLike | None = None, W: ArrayLike | None = None) -> Array:
    """The local gradients of a `purelin` layer, for backpropagation by hand (version 2).

    ``deltalin(A)`` is the derivative, 1. ``deltalin(A, E)`` multiplies it by an output layer's errors, and
    ``deltalin(A, D, W)`` by W' D from the layer that follows.

    Parameters
    ----------
    A : S x Q matrix
        The layer's outputs.
    E : matrix with Q columns, optional
        Its errors, or the local gradients D of the next layer.
    W : matrix with S columns, optional
        The weights of the next layer.

    Returns
    -------
    delta : S x Q array
        The local gradients, for `learnbp`.

    Examples
    --------
    >>> deltalin([1, 2], [3, 4], 2)
    array([[6., 8.]])
    """
    return _delta(purelin, A, E, W)


@toolbox_function("delta", REALS)
def deltalog(A: ArrayLike, E: ArrayLike | None = None, W: ArrayLike | None = None) -> Array:
    """The local gradients of a `logsig` layer, for backpropagation by hand (version 2).

    ``deltalog(A)`` is the derivative, A (1 - A). ``deltalog(A, E)`` multiplies it by an output layer's errors, and
    ``deltalog(A, D, W)`` by W' D from the layer that follows.

    Parameters
    ----------
    A : S x Q matrix
        The layer's outputs.
    E : matrix with Q columns, optional
        Its errors, or the local gradients D of the next layer.
    W : matrix with S columns, optional
        The weights of the next layer.

    Returns
    -------
    delta : S x Q array
        The local gradients, for `learnbp`.

    Examples
    --------
    >>> deltalog(0.5, 2)
    array([[0.5]])
    """
    return _delta(logsig, A, E, W)


@toolbox_function("delta", REALS)
def deltatan(A: ArrayLike, E: ArrayLike | None = None, W: ArrayLike | None = None) -> Array:
    """The local gradients of a `tansig` layer, for backpropagation by hand (version 2).

    ``deltatan(A)`` is the derivative, 1 - A^2. ``deltatan(A, E)`` multiplies it by an output layer's errors, and
    ``deltatan(A, D, W)`` by W' D from the layer that follows.

    Parameters
    ----------
    A : S x Q matrix
        The layer's outputs.
    E : matrix with Q columns, optional
        Its errors, or the local gradients D of the next layer.
    W : matrix with S columns, optional
        The weights of the next layer.

    Returns
    -------
    delta : S x Q array
        The local gradients, for `learnbp`.

    Examples
    --------
    >>> deltatan(0.5, 2)
    array([[1.5]])
    """
    return _delta(tansig, A, E, W)


@overload
def learnbp(P: ArrayLike, D: ArrayLike, lr: float, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def learnbp(P: ArrayLike, D: ArrayLike, lr: float, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("dW dB")
@np.errstate(all="ignore")
def learnbp(P: ArrayLike, D: ArrayLike, lr: float, *, nargout: int = 1) -> Any:
    """The changes that backpropagation makes to one layer, dW = lr D P' (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The layer's inputs.
    D : S x Q matrix
        Its local gradients, from `deltalin`, `deltalog` or `deltatan`.
    lr : float
        The learning rate.

    Returns
    -------
    dW : S x R array
        The change to the weights.
    dB : S x 1 array
        With ``nargout=2``, the change to the biases.

    Examples
    --------
    >>> learnbp([1, 2], [3, 4], 0.5, nargout=2)
    (array([[5.5]]), array([[3.5]]))
    """
    inputs, deltas = as_matrix(P, "learnbp: P"), as_array(lr, "learnbp: lr") * as_matrix(D, "learnbp: D")
    check_samples("learnbp", inputs, deltas, ("P", "D"))
    return outputs("learnbp", nargout, deltas @ inputs.T, deltas.sum(axis=1, keepdims=True))
