"""A random network of every family, with data that suits it. checks/octave.py uses them too."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox import *
from nntoolbox.core.registry import registered
from nntoolbox.functions.transfer import UserTransfer

SAMPLES = 12


class Example(NamedTuple):
    net: Any
    P: Any
    T: Any = None
    Pi: Any = None
    Ai: Any = None


def _static(make, classes=False, supervised=True):
    def build(random):
        P = random.normal(3, 2, (random.integers(1, 4), SAMPLES))
        T = np.eye(3)[:, np.arange(SAMPLES) % 3] if classes else random.normal(5, 3, (random.integers(1, 3), SAMPLES))
        net = make(P, T)
        T = T if supervised else None
        return Example(net if isconfigured(net) else configure(net, P, T), P, T)

    return build


def _dynamic(make, then=None, inputs=True):
    def build(random):
        X, T = (con2seq(random.normal(1, 2, (rows, SAMPLES))) for rows in (2, 1))
        X = X if inputs else None
        net = make(X, T)
        P, _, _, targets = preparets(net, X, *[None] * (net.output.feedbackMode != "none"), T)
        net = net if isconfigured(net) else configure(net, P, targets)
        net = then(net) if then else net
        P, Pi, Ai, targets = preparets(net, X, *[None] * (net.output.feedbackMode != "none"), T)
        return Example(net, P, targets, Pi, Ai)

    return build


def _hopfield(random):
    net = newhop(np.sign(random.normal(size=(4, 2))))
    return Example(net, cell(0, 5), Ai=Cell([random.uniform(-1, 1, (4, 3))]))


def _processed(random):
    P, T = random.normal(2, 3, (5, SAMPLES)), random.normal(2, 3, (4, SAMPLES))
    P[0], P[2, 3], P[4, 1], T[1] = 7, np.nan, np.nan, -4
    net = feedforwardnet(3)
    net.inputs[0].processFcns = ["fixunknowns", "removeconstantrows", "removerows", "mapstd", "processpca"]
    net.inputs[0].processParams[2].ind = np.array([0])
    net.outputs[1].processFcns = ["removeconstantrows", "mapstd", "processpca", "mapminmax"]
    return Example(configure(net, P, T), P, T)


def _unknown_targets(random):
    P, T = random.normal(size=(2, SAMPLES)), random.normal(size=(3, SAMPLES))
    T[0, 1] = T[2, 5] = np.nan
    net = feedforwardnet(3)
    net.outputs[1].processFcns, net.adaptFcn = ["fixunknowns"], ""
    net = configure(net, P, T)
    net.trainFcn = ""  # It simulates, but cannot learn.
    return Example(net, P, T)


def _custom(random):
    """Any wiring, delays and functions."""
    inputs, layers, steps, samples = *random.integers(1, 4, 2), 4, 2
    dynamic = random.random() < 0.7
    from_inputs = random.random((layers, inputs)) < 0.6
    from_inputs[0, 0] = True
    between = random.random((layers, layers)) < 0.6
    biases = (random.random((layers, 1)) < 0.6) | ~from_inputs.any(axis=1, keepdims=True)
    outputs = (random.random(layers) < 0.5) | (np.arange(layers) == layers - 1)
    net = network(inputs, layers, biases, from_inputs, between if dynamic else np.tril(between, -1), outputs)
    transfers = [name for name, record in registered("transfer function").items() if type(record) is not UserTransfer]
    for layer in net.layers:
        layer.size, layer.netInputFcn = random.integers(1, 4), random.choice(["netsum", "netsum", "netprod"])
        layer.transferFcn = random.choice([name for name in transfers if name != "netinv"])
    for weights, connected in ((net.inputWeights, from_inputs), (net.layerWeights, net.layerConnect)):
        for i, j in np.argwhere(connected).tolist():
            weights[i, j].weightFcn = random.choice(
                ["dotprod"] * 3 + ["dist", "negdist", "mandist", "boxdist", "normprod"]
            )
            least = int(connected is not from_inputs and j >= i)
            weights[i, j].delays = np.unique(random.integers(least, 4, 2)) if dynamic else 0

    def signals(sizes, steps):
        return Cell.from_signals([random.uniform(-1, 1, (size, steps, samples)) for size in sizes]) if steps else None

    for port in net.inputs:
        port.processFcns, port.range = ["mapminmax"], [[-1, 2]] * random.integers(1, 3)
    net.trainFcn, sizes = "traingd", [port.size for port in net.inputs]
    T = signals([layer.size for layer, used in zip(net.layers, outputs, strict=True) if used], steps)
    Ai = signals([layer.size for layer in net.layers], net.numLayerDelays)
    return Example(net, signals(sizes, steps), T, signals(sizes, net.numInputDelays), Ai)


FAMILIES = {
    "newlin": _static(lambda P, T: newlin(minmax(P), len(T), [0], 0.001)),
    "newlind": _static(newlind),
    "linearlayer": _dynamic(lambda X, T: linearlayer([0, 2], 0.001)),
    "newp": _static(lambda P, T: newp(minmax(P), 3), classes=True),
    "perceptron": _static(lambda P, T: perceptron(), classes=True),
    "newff of ranges": _static(lambda P, T: newff(minmax(P), [3, len(T)], ["logsig", "purelin"], "traingdx")),
    "newff of data": _static(lambda P, T: newff(P, T, 3)),
    "netinv": _static(lambda P, T: newff(minmax(P), [3, len(T)], ["radbasn", "netinv"], "traingdx")),
    "newcf": _static(lambda P, T: newcf(P, T, [3, 2])),
    "feedforwardnet": _static(lambda P, T: feedforwardnet([3, 2], "trainrp")),
    "fitnet": _static(lambda P, T: fitnet(3, "trainbr")),
    "patternnet": _static(lambda P, T: patternnet(3), classes=True),
    "cascadeforwardnet": _static(lambda P, T: cascadeforwardnet(3, "trainbfg")),
    "newrb": _static(lambda P, T: newrb(P, T, 0, 0.3, 4, np.inf)),
    "newrbe": _static(lambda P, T: newrbe(P, T, 0.01)),
    "newgrnn": _static(newgrnn),
    "newpnn": _static(newpnn, classes=True),
    "newc": _static(lambda P, T: newc(minmax(P), 3), supervised=False),
    "competlayer": _static(lambda P, T: competlayer(3), supervised=False),
    "newsom": _static(lambda P, T: newsom(minmax(P), [2, 3], "randtop"), supervised=False),
    "selforgmap": _static(lambda P, T: selforgmap([2, 3]), supervised=False),
    "newlvq": _static(lambda P, T: newlvq(minmax(P), 4, [0.5, 0.25, 0.25]), classes=True),
    "lvqnet": _static(lambda P, T: lvqnet(4), classes=True),
    "newhop": _hopfield,
    "newelm": _dynamic(lambda X, T: newelm([[-5, 5]] * 2, [3, 1], ["tansig", "purelin"])),
    "elmannet": _dynamic(lambda X, T: elmannet([1, 2], 3)),
    "layrecnet": _dynamic(lambda X, T: layrecnet([1, 2], 3)),
    "timedelaynet": _dynamic(lambda X, T: timedelaynet([1, 2], 3)),
    "distdelaynet": _dynamic(lambda X, T: distdelaynet(Cell([[0, 1], [0, 2]]), 3)),
    "narxnet": _dynamic(lambda X, T: narxnet([1, 2], [1, 3], 3)),
    "closed narxnet": _dynamic(lambda X, T: narxnet([1, 2], [1, 3], 3), lambda net: closeloop(net)),
    "narxnet a step ahead": _dynamic(lambda X, T: narxnet([1, 2], [1, 2], 3), lambda net: removedelay(net)),
    "narnet": _dynamic(lambda X, T: narnet([1, 2], 3), inputs=False),
    "closed narnet": _dynamic(lambda X, T: narnet([1, 2], 3), lambda net: closeloop(net), inputs=False),
    "every processing": _processed,
    "unknown targets": _unknown_targets,
    "custom": _custom,
}


def example(family, seed):
    random = np.random.default_rng(seed)
    rng(seed)
    made = FAMILIES[family](random)
    # Zero or designed weights would hide a weight that was put in the wrong place.
    for weights in made.net.weights_by_key.values():
        weights += random.uniform(-0.5, 0.5, weights.shape)
    return made


def side_by_side(value):
    """A matrix, a `Cell` or an array of steps, as one matrix."""
    if isinstance(value, Cell):
        return cell2mat(value)
    return np.hstack(value) if np.ndim(value) == 3 else value
