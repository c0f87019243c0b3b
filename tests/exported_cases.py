"""Networks and data for checking exported code, shared with checks/octave.py."""

import numpy as np

from nntoolbox import Cell, cell2mat, configure, feedforwardnet, ind2vec, network, newgrnn, newlin, newpnn, sim


def every_operation(n):
    """A transfer function with no meaning, in which brackets matter."""
    smooth = np.exp(-n) - np.expm1(n) / (2 + np.sin(n) * np.cos(n)) - (np.tan(n) - np.tanh(n)) + np.sinh(n) ** 2
    rooted = np.log(np.cosh(n)) + np.log1p(np.sqrt(abs(n))) * -(np.arctan(n) + np.arcsinh(n)) + (-2.0) ** 2 * 2**-n
    inside = ((n > -0.5) & (n < 0.5) | ~(n <= 1)) * ((n >= 0) + (n != 1)) + np.where(np.isnan(n) | (n == 0), 3, -n)
    bent = np.clip(n, -0.3, 0.4) + np.sign(n) * np.heaviside(n, 0.5)
    coupled = n.cumsum(axis=0) - n.sum(axis=0) * (n.max(axis=0) - n.min(axis=0))
    return smooth + rooted + inside + bent + coupled


def one_layer(function):
    """A network with this transfer or weight function, and inputs with extremes, a tie and NaN."""
    net = newlin([[0, 1]] * 2, 3)
    net.IW[0, 0] = [[1, 0], [-2, 0.5], [1, 0]]
    if function.kind == "transfer function":
        net.layers[0].transferFcn = function
    else:
        net.inputWeights[0, 0].weightFcn = function
        if not net.IW[0, 0].size:  # The neurons share their weights, and cannot outnumber the inputs.
            net.layers[0].size = 1 if function.name == "convwf" else 2
            net.IW[0, 0] = [[1.5], [-2]] if function.name == "convwf" else -2
    return net, np.array([[-800, -1, -0.25, 0.5, 1, 800, np.nan], [1, 2, 0, -3, 1, 0, 1]])


def _constant_inputs():
    return configure(feedforwardnet(2), np.full((2, 3), 4), [1, 2, 4]), np.array([[4.0, 5], [4, 6]])


def _constant_targets():
    return configure(feedforwardnet(2), [1, 2, 4], np.full((2, 3), 7)), np.array([[1.0, 3]])


def _loose_layers():
    """One has nothing connected to it, one has only a bias, and nothing reads the third."""
    net = network(1, 4, [[0], [1], [1], [1]], [[0], [0], [1], [1]], [[0] * 4] * 3 + [[1, 1, 0, 0]], [0, 0, 0, 1])
    net.inputs[0].size = 1
    for layer in net.layers:
        layer.size, layer.transferFcn = 2, "logsig"
    for weights in net.weights_by_key.values():
        weights += np.arange(1, weights.size + 1).reshape(weights.shape) / 7
    return net, np.array([[-1.0, 0.5, 2]])


def _one_varying_target():
    return configure(feedforwardnet(2), [1, 2, 4], [[7, 7, 7], [1, 5, 2]]), np.array([[1.0, 3]])


def _far_classes():
    return newpnn([0, 10, 20], ind2vec([1, 2, 3])), np.array([[0.1, 1, 11, 14, 24, -900]])


def _far_values():
    return newgrnn([0, 100, 101], [5, 6, 7]), np.array([[100.4, 109, 160, -900]])


UNUSUAL = [_constant_inputs, _constant_targets, _one_varying_target, _loose_layers, _far_classes, _far_values]


def matrix_only_case(made):
    """A network, the arguments of its 'MatrixOnly' function, and the results that `sim` gives for them."""
    net, P, _, Pi, Ai = made
    if not (net.numInputDelays or net.numLayerDelays or not net.numInputs):
        P = P if isinstance(P, Cell) else Cell([P])
        return net, _rows(P), _rows(sim(net, P))
    P, Pi, Ai = (_first_sample(data) for data in (P, Pi, Ai))
    Y, Pf, Af = sim(net, P, Pi, Ai, nargout=3)
    zeros = [[np.zeros((0, 0))] * count for count in (len(_rows(Pf)), len(_rows(Af)))]
    states = (_rows(Pi) or zeros[0]) + (_rows(Ai) or zeros[1])
    return net, (_rows(P) or [P.shape[1]]) + states, _rows(Y) + _rows(Pf) + _rows(Af)


def _rows(cells):
    return (
        [cell2mat(cells[row : row + 1, :]) for row in range(cells.shape[0])] if cells is not None and cells.size else []
    )


def _first_sample(data):
    if data is None or not np.prod(data.shape):
        return data
    signals = (data if isinstance(data, Cell) else Cell([data])).to_signals("data")
    return Cell.from_signals([signal[:, :, :1].copy() for signal in signals])
