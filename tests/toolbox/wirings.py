"""Random networks, and a slow, direct simulation that shares no code with the engine."""

import numpy as np
from hypothesis import strategies as st

import nntoolbox as nn

SMOOTH = ["tansig", "logsig", "purelin", "radbas", "softmax", "radbasn", "elliotsig"]


def exists(part):
    return not isinstance(part, np.ndarray)


@st.composite
def problems(draw, delays=True, plain=False):
    """A network of any wiring with random weights, and data for it: net, P, T, Pi, Ai."""
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    inputs, layers = draw(st.integers(1, 2)), draw(st.integers(1, 3))
    steps, samples = (
        (draw(st.integers(1, 7)) if delays else 1),
        draw(st.sampled_from([1, 1, 2, 4] if delays else [2, 4])),
    )
    net = nn.network(inputs, layers, random.random(layers) < 0.8)
    net.inputConnect = (random.random((layers, inputs)) < 0.5) | np.eye(layers, inputs, dtype=bool)
    allowed = np.ones((layers, layers)) if delays else np.tri(layers, k=-1)
    net.layerConnect = (random.random((layers, layers)) < 0.5 * allowed) | np.eye(layers, k=-1, dtype=bool)
    net.outputConnect = (random.random(layers) < 0.3) | (np.arange(layers) == layers - 1)
    for layer in net.layers:
        layer.size, layer.transferFcn = random.integers(1, 4), str(random.choice(SMOOTH))
        if not plain and random.random() < 0.2:
            layer.netInputFcn = "netprod"
    for weights, first_forward in ((net.inputWeights, lambda i, j: True), (net.layerWeights, lambda i, j: j < i)):
        for i, j in np.ndindex(weights.shape):
            if exists(weights[i, j]):
                if delays:
                    choices = np.arange(0 if first_forward(i, j) else 1, 4)
                    weights[i, j].delays = np.sort(random.choice(choices, random.integers(1, 4), replace=False))
                if not plain and random.random() < 0.2:
                    weights[i, j].weightFcn = str(random.choice(["dist", "negdist"]))
                weights[i, j].learn = random.random() < 0.9 or (i, j) == (0, 0)
    for port in (*net.inputs, *(port for port in net.outputs if exists(port))):
        port.processFcns = [[], ["mapminmax"], ["mapstd", "mapminmax"]][random.integers(3)]

    def sequence(sizes, length):
        return nn.Cell.from_rows([[random.normal(size=(size, samples)) for _ in range(length)] for size in sizes])

    input_sizes, output_sizes = random.integers(1, 4, inputs), [port.size for port in net.outputs if exists(port)]
    P, T = sequence(input_sizes, steps), sequence(output_sizes, steps)
    net = nn.configure(net, sequence(input_sizes, 3), sequence(output_sizes, 3))
    for values in (net.IW, net.LW, net.b):
        for place in np.ndindex(values.shape):
            values[place] = random.uniform(-0.6, 0.6, values[place].shape)
    Ai = sequence([layer.size for layer in net.layers], net.numLayerDelays)
    return net, P, T, sequence(input_sizes, net.numInputDelays), Ai


def processed(port, direction, x):
    steps = list(zip(port.processFcns, port.processSettings, strict=True))
    for name, settings in steps if direction == "apply" else steps[::-1]:
        x = getattr(nn, name)(direction, x, settings)
    return x


def simulate(net, P, Pi, Ai):
    """The outputs, joined into a matrix, by the definition: one step, layer and connection at a time."""
    x, a = {}, {}
    for j in range(net.numInputs):
        for t in range(-net.numInputDelays, P.shape[1]):
            x[j, t] = processed(net.inputs[j], "apply", Pi[j, t] if t < 0 else P[j, t])
    for i in range(net.numLayers):
        a.update({(i, t): Ai[i, t] for t in range(-net.numLayerDelays, 0)})
    for t in range(P.shape[1]):
        for i, layer in enumerate(net.layers):
            terms = [net.b[i]] if net.biasConnect[i, 0] else []
            for past, values, weights in ((x, net.IW, net.inputWeights), (a, net.LW, net.layerWeights)):
                for j in range(weights.shape[1]):
                    if exists(weight := weights[i, j]):
                        tapped = np.vstack([past[j, t - int(delay)] for delay in weight.delays.ravel()])
                        terms.append(getattr(nn, weight.weightFcn)(values[i, j], tapped))
            a[i, t] = getattr(nn, layer.transferFcn)(getattr(nn, layer.netInputFcn)(*terms))
    rows = np.flatnonzero(net.outputConnect)
    return np.block([[processed(net.outputs[i], "reverse", a[i, t]) for t in range(P.shape[1])] for i in rows])
