"""The data and networks that several rows share, and their copies in the peers' libraries."""

import warnings
from typing import Any

import numpy as np

from nntoolbox import Network, minmax, newff, rng
from nntoolbox.core.arrays import Array


def regression(
    sizes: list[int], samples: int, trainFcn: str = "trainlm", epochs: int = 0
) -> tuple[Network, Array, Array]:
    """A tansig network with these sizes, from inputs to outputs, and noisy smooth data for it."""
    rng(1)
    random = np.random.default_rng(1)
    P = random.uniform(-1, 1, (sizes[0], samples))
    mixed = random.normal(size=(sizes[-1], sizes[0])) @ P * (3 / sizes[0] ** 0.5)
    T = np.sin(mixed) + 0.1 * random.normal(size=mixed.shape)
    net = newff(minmax(P), sizes[1:], ["tansig"] * (len(sizes) - 2) + ["purelin"], trainFcn)
    net.trainParam.epochs = epochs
    if "min_grad" in net.trainParam:
        net.trainParam.min_grad = 0
    return net, P, T


def layers_of(net: Network) -> list[tuple[Array, Array]]:
    return [((net.LW[i, i - 1] if i else net.IW[0, 0]).copy(), net.b[i][:, 0].copy()) for i in range(net.numLayers)]


def in_torch(net: Network) -> Any:
    import torch

    modules: list[Any] = []
    for W, b in layers_of(net):
        linear = torch.nn.Linear(*W.shape[::-1], dtype=torch.float64)
        linear.weight.data, linear.bias.data = torch.tensor(W), torch.tensor(b)
        modules += [linear, torch.nn.Tanh()]
    return torch.nn.Sequential(*modules[:-1])


def in_sklearn(net: Network, P: Array, T: Array, **options: Any) -> Any:
    from sklearn.neural_network import MLPRegressor

    layers = layers_of(net)
    hidden = [len(b) for _, b in layers[:-1]]
    model = MLPRegressor(hidden_layer_sizes=hidden, activation="tanh", alpha=0, warm_start=True, max_iter=1)
    with warnings.catch_warnings(action="ignore"):
        model.fit(P.T[:100], T[0, :100])
    model.coefs_, model.intercepts_ = [W.T.copy() for W, _ in layers], [b for _, b in layers]
    return model.set_params(**options)


def in_neurolab(net: Network) -> Any:
    # neurolab still uses two names that NumPy 2 dropped.
    vars(np).update(Inf=np.inf, asfarray=lambda a: np.asarray(a, dtype=float))
    import neurolab

    layers = layers_of(net)
    transfers = [neurolab.trans.TanSig() for _ in layers[1:]] + [neurolab.trans.PureLin()]
    model = neurolab.net.newff([[-1, 1]] * layers[0][0].shape[1], [len(b) for _, b in layers], transfers)
    for layer, (W, b) in zip(model.layers, layers, strict=True):
        layer.np["w"][:], layer.np["b"][:] = W, b
    return model


def near(tolerance: float) -> Any:
    return lambda ours, theirs: np.allclose(np.ravel(ours), np.ravel(theirs), rtol=tolerance, atol=tolerance * 1e-2)
