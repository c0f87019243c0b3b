"""Version 2's functions, which old textbooks still print. They pass bare weights, and measure the sum of squares.

A network is written as its layers in turn: ``W1, B1, F1, W2, B2, F2``. `TP` lists the training parameters in a
fixed order, and NaN or a short list leaves the rest at their defaults.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.constructors.classic import newff
from nntoolbox.constructors.linear import newlind
from nntoolbox.constructors.parts import chain, set_learning
from nntoolbox.core.arrays import Array, as_array, as_count, as_finite, as_matrix, check_samples, is_skipped, outputs
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.core.kinds import REALS
from nntoolbox.engine.simulation import sim
from nntoolbox.functions.initialisers import rands
from nntoolbox.functions.linear import basic_solution, maxlinlr
from nntoolbox.functions.transfer import Transfer, logsig, purelin, tansig
from nntoolbox.model.network import Network
from nntoolbox.training.train import train

_COMMON = {"show": 25, "epochs": 1000, "goal": 0.02}


def _rows(value: Any, what: str) -> int:
    """A count, or data with that many rows."""
    return as_count(value, what, 1) if np.size(value) == 1 else len(as_matrix(value, what))


def _network(function: str, layers: Sequence[Any]) -> Network:
    if not layers or len(layers) % 3:
        raise ArgumentTypeError(f"{function}: each layer needs its weights, its biases and its transfer function.")
    weights = [as_matrix(W, f"{function}: W") for W in layers[::3]]
    net = chain([len(W) for W in weights], layers[2::3], [not is_skipped(B) for B in layers[1::3]])
    net.input.size = weights[0].shape[1]
    for index, (W, B) in enumerate(zip(weights, layers[1::3], strict=True)):
        (net.LW if index else net.IW)[index, max(index - 1, 0)], net.b[index] = W, B
    return net


def _weights(net: Network) -> list[Array]:
    return [part for i in range(net.numLayers) for part in (net.LW[i, i - 1] if i else net.IW[0, 0], net.b[i])]


def _parameters(function: str, TP: Any, **defaults: float) -> dict[str, float]:
    given = np.empty(0) if is_skipped(TP) else as_array(TP, f"{function}: TP").ravel()
    if len(given) > len(defaults):
        raise ArgumentTypeError(f"{function}: TP holds at most {len(defaults)} numbers: {', '.join(defaults)}.")
    return defaults | {name: float(value) for name, value in zip(defaults, given, strict=False) if not np.isnan(value)}


def _trained(
    function: str, net: Network, trainFcn: str, data: Sequence[Any], fields: dict[str, float], nargout: int
) -> Any:
    show = fields.pop("show")
    net.trainFcn, net.performFcn = trainFcn, "sse"
    net.trainParam = fields | {"show": np.nan} | ({"min_grad": 0} if trainFcn != "trainb" else {})  # type: ignore[assignment]
    net, tr = train(net, *data)
    for epoch in sorted({*range(0, tr.num_epochs, max(int(min(show, 2**62)), 1)), tr.num_epochs}):
        print(f"{function.upper()}: {epoch}/{fields['epochs']:g} epochs, SSE = {tr.perf[epoch]:g}.")
    history = np.vstack([tr.perf, 2 * tr.lr]) if "lr" in tr else tr.perf[None]
    return outputs(function, nargout, *_weights(net), tr.num_epochs, history)


@toolbox_function("W B")
def initlin(P: Any, T: Any, *, nargout: int = 1) -> Any:
    """Random ``W, B`` for one layer, given data or the numbers of inputs and neurons. `initp` is the same.

    >>> [part.shape for part in initlin([[0, 1], [0, 1]], 3, nargout=2)]
    [(3, 2), (3, 1)]
    """
    neurons = _rows(T, "initlin: T")
    return outputs("initlin", nargout, rands(neurons, _rows(P, "initlin: P")), rands(neurons))


initp = alias("initp", initlin)


@toolbox_function("W1 B1 ...")
def initff(P: Any, *layers: Any, nargout: int = 1) -> Any:
    """``W1, B1, W2, B2 = initff(P, S1, F1, S2, F2)``. Targets may stand for the last size.

    >>> [part.shape for part in initff([[0, 1]], 3, "tansig", 1, "purelin", nargout=4)]
    [(3, 1), (3, 1), (1, 3), (1, 1)]
    """
    if not layers or len(layers) % 2:
        raise ArgumentTypeError("initff: each layer needs its size and its transfer function.")
    net = newff(PR=P, S=[_rows(size, "initff: S") for size in layers[::2]], TF=list(layers[1::2]))
    return outputs("initff", nargout, *_weights(net))


@toolbox_function("W B")
def solvelin(P: Any, T: Any, *, nargout: int = 1) -> Any:
    """The least-squares ``W, B`` of a linear layer. With one output, the layer has no bias.

    >>> solvelin([1, 2], [2, 4]).round(10)
    array([[2.]])
    """
    if nargout > 1:
        return outputs("solvelin", nargout, *_weights(newlind(P, T)))
    inputs, targets = as_finite(P, "solvelin: P"), as_finite(T, "solvelin: T")
    check_samples("solvelin", inputs, targets)
    return basic_solution(inputs, targets)


@toolbox_function("A1 ...")
def simuff(P: Any, *layers: Any, nargout: int = 1) -> Any:
    """``simuff(P, W1, B1, F1, ...)``: the last layer's output or, with several outputs, each layer's.

    >>> simuff([1, 2], 2, 1, "purelin", 3, 0, "purelin")
    array([[ 9., 15.]])
    """
    depths = range(3, len(layers) + 1, 3) if nargout > 1 else [len(layers)]
    return outputs("simuff", nargout, *(sim(_network("simuff", layers[:depth]), P) for depth in depths))


@toolbox_function()
def simulin(P: Any, W: Any, B: Any = None) -> Any:
    """A linear layer's output.

    >>> simulin([1, 2], 2, 1)
    array([[3., 5.]])
    """
    return sim(_network("simulin", (W, B, "purelin")), P)


@toolbox_function()
def simup(P: Any, W: Any, B: Any = None) -> Any:
    """A perceptron's output.

    >>> simup([0, 2], 1, -1)
    array([[0., 1.]])
    """
    return sim(_network("simup", (W, B, "hardlim")), P)


@toolbox_function("W B epochs errors")
def trainwh(W: Any, B: Any, P: Any, T: Any, TP: Any = None, *, nargout: int = 1) -> Any:
    """``W, B, epochs, errors``, by the Widrow-Hoff rule. `TP` is show, epochs, goal and the learning rate.

    >>> trainwh(0, 0, [1], [2], [10, 1, 0, 0.25])
    TRAINWH: 0/1 epochs, SSE = 4.
    TRAINWH: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    net, fields = _network("trainwh", (W, B, "purelin")), _parameters("trainwh", TP, **_COMMON | {"epochs": 100}, lr=0)
    set_learning(net.links_by_key.values(), "", "learnwh", lr=fields.pop("lr") or maxlinlr(P, "bias"))
    return _trained("trainwh", net, "trainb", (P, T), fields, nargout)


@toolbox_function("W B epochs errors")
def trainp(W: Any, B: Any, P: Any, T: Any, TP: Any = None, *, nargout: int = 1) -> Any:
    """``W, B, epochs, errors``, by the perceptron rule on all the samples at once. `TP` is show and epochs.

    >>> trainp(0, 0, [-1, 1], [0, 1])
    TRAINP: 0/100 epochs, SSE = 1.
    TRAINP: 1/100 epochs, SSE = 0.
    array([[1.]])
    """
    net = _network("trainp", (W, B, "hardlim"))
    set_learning(net.links_by_key.values(), "", "learnp")
    return _trained("trainp", net, "trainb", (P, T), _parameters("trainp", TP, show=1, epochs=100), nargout)


def _backpropagated(function: str, trainFcn: str, arguments: tuple[Any, ...], nargout: int, **own: float) -> Any:
    count = 3 * sum(isinstance(argument, str | Transfer) for argument in arguments)
    if not 2 <= len(arguments) - count <= 3:
        raise ArgumentTypeError(f"{function}: expected W, B and F for each layer, and then P, T and TP.")
    fields = _parameters(function, arguments[count + 2] if len(arguments) > count + 2 else None, **_COMMON, **own)
    # Version 2 descends half the sum of squares.
    fields["lr"] /= 2
    return _trained(function, _network(function, arguments[:count]), trainFcn, arguments[count:][:2], fields, nargout)


@toolbox_function("W1 B1 ...")
def trainbp(*arguments: Any, nargout: int = 1) -> Any:
    """``W1, B1, ..., epochs, errors = trainbp(W1, B1, F1, ..., P, T, TP)``. `TP` is as for `trainwh`.

    >>> trainbp(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25])
    TRAINBP: 0/1 epochs, SSE = 4.
    TRAINBP: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    return _backpropagated("trainbp", "traingd", arguments, nargout, lr=0.01)


@toolbox_function("W1 B1 ...")
def trainbpx(*arguments: Any, nargout: int = 1) -> Any:
    """`trainbp` with momentum and an adaptive rate. `TP` goes on with lr_inc, lr_dec, mc and max_perf_inc.

    >>> trainbpx(0, 0, "purelin", [1], [2], [10, 1, 0, 0.25]).round(6)
    TRAINBPX: 0/1 epochs, SSE = 4.
    TRAINBPX: 1/1 epochs, SSE = 1.
    array([[0.5]])
    """
    own = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "mc": 0.9, "max_perf_inc": 1.04}
    return _backpropagated("trainbpx", "traingdx", arguments, nargout, **own)


def _delta(transfer: Transfer, A: Any, E: Any, W: Any) -> Array:
    output = as_matrix(A, "A")
    errors = 1.0 if E is None else as_matrix(E, "E") if W is None else as_matrix(W, "W").T @ as_matrix(E, "D")
    delta: Array = transfer.derivative(None, output) * errors
    return delta


@toolbox_function("y", REALS)
def deltalin(A: Any, E: Any = None, W: Any = None) -> Array:
    """A linear layer's local gradient: ``deltalin(A, E)`` at the output, ``deltalin(A, D, W)`` before a layer.

    >>> deltalin([1, 2], [3, 4], 2)
    array([[6., 8.]])
    """
    return _delta(purelin, A, E, W)


@toolbox_function("y", REALS)
def deltalog(A: Any, E: Any = None, W: Any = None) -> Array:
    """As `deltalin`, for a `logsig` layer.

    >>> deltalog(0.5, 2)
    array([[0.5]])
    """
    return _delta(logsig, A, E, W)


@toolbox_function("y", REALS)
def deltatan(A: Any, E: Any = None, W: Any = None) -> Array:
    """As `deltalin`, for a `tansig` layer.

    >>> deltatan(0.5, 2)
    array([[1.5]])
    """
    return _delta(tansig, A, E, W)


@toolbox_function("dW dB")
@np.errstate(all="ignore")
def learnbp(P: Any, D: Any, lr: Any, *, nargout: int = 1) -> Any:
    """``dW, dB`` for a layer with the inputs `P` and the local gradients `D`.

    >>> learnbp([1, 2], [3, 4], 0.5, nargout=2)
    (array([[5.5]]), array([[3.5]]))
    """
    inputs, deltas = as_matrix(P, "learnbp: P"), as_array(lr, "learnbp: lr") * as_matrix(D, "learnbp: D")
    check_samples("learnbp", inputs, deltas, ("P", "D"))
    return outputs("learnbp", nargout, deltas @ inputs.T, deltas.sum(axis=1, keepdims=True))
