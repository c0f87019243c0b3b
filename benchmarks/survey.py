"""Time every family, trainer and helper at coursework size and at 10 and 100 times that, and the cost of one call.

A growth far above 10 between two columns means that something is more than linear. Arguments pick rows by a word.
"""

import contextlib
import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import nntoolbox as nn
from nntoolbox.core.registry import registered

SAMPLES = (200, 2_000, 20_000)
Work = tuple[str, Callable[[], Any]]


def for_epochs(net: nn.Network, epochs: int) -> nn.Network:
    net.trainParam.epochs = epochs
    if "max_fail" in net.trainParam:
        net.trainParam.max_fail = epochs
    return net


def over_time(net: nn.Network, x: Any, t: Any) -> Callable[[], Any]:
    X, T = nn.con2seq(x), nn.con2seq(t)
    Xs, Xi, Ai, Ts = nn.preparets(net, X, *([T] if net.output.feedbackMode == "none" else [[], T]))
    return partial(nn.train, for_epochs(net, 3), Xs, Ts, Xi, Ai)


def by_size(samples: int) -> Iterator[Work]:
    x = np.random.default_rng(0).random((5, samples))
    t, classes = np.sin(3 * x[:2]), nn.ind2vec(x[:3].argmax(axis=0) + 1)
    for name in sorted(registered("training function").keys() - {"trainbu", "trainbuwb", "trainru"}):
        yield f"{name}, 5-12-2, 5 epochs", partial(nn.train, for_epochs(nn.fitnet(12, name), 5), x, t)
    yield "patternnet, 20 epochs", partial(nn.train, for_epochs(nn.patternnet(), 20), x, classes)
    for make, targets in ((nn.perceptron, classes), (nn.lvqnet, classes), (nn.competlayer, []), (nn.selforgmap, [])):
        yield f"{make.__name__}, 3 epochs", partial(nn.train, for_epochs(make(), 3), x, targets)
    for make in (nn.timedelaynet, nn.distdelaynet, nn.narxnet, nn.layrecnet, nn.elmannet):
        yield f"{make.__name__}, 3 epochs", over_time(make(), x, t)
    yield "closed narxnet, 3 epochs", over_time(nn.closeloop(nn.narxnet()), x, t)
    yield "newlind", partial(nn.newlind, x, t)
    yield "newgrnn, and sim of 200", lambda: nn.newgrnn(x, t)(x[:, :200])
    yield "newpnn, and sim of 200", lambda: nn.newpnn(x, classes)(x[:, :200])
    yield "newrb, 20 neurons, a tenth of the samples", partial(nn.newrb, x[:, ::10], t[:, ::10], 0, 1, 20)
    yield (
        "newhop, 30 neurons, as many steps",
        lambda: nn.newhop(np.sign(nn.randn(30, 3)))([1, samples], [], nn.rands(30)),
    )
    for function in (nn.mapminmax, nn.mapstd, nn.processpca, nn.premnmx, nn.dividerand, nn.num2cell, nn.vec2ind):
        yield function.__name__, partial(function, x)
    for function in (nn.confusion, nn.roc, nn.regression, nn.mse):
        yield function.__name__, partial(function, classes, x[:3])
    grid = np.linspace(-2, 2, int((10 * samples) ** 0.5))
    yield "errsurf, 10 points for each sample", partial(nn.errsurf, x[0, :10], t[0, :10], grid, grid, "logsig")


def by_call() -> Iterator[Work]:
    x, t = np.random.default_rng(0).random((2, 1, 30))
    nets = {"newlin": nn.newlin(x), "newp": nn.newp(x), "newff": nn.newff(x, t, 10), "newelm": nn.newelm(x, t, 10)}
    for name, net in nets.items():
        yield f"sim, {name}, one sample", partial(nn.sim, net, x[:, :1])
        yield f"adapt, {name}, one sample", partial(nn.adapt, net, x[:, :1], t[:, :1])
        yield f"train, {name}, one epoch", partial(nn.train, for_epochs(net, 1), x, t)
    net = nets["newff"]
    yield "init", partial(nn.init, net)
    yield "setwb", partial(nn.setwb, net, nn.getwb(net))
    yield "net.IW[0, 0] = net.IW[0, 0]", lambda: net.IW.__setitem__((0, 0), net.IW[0, 0])
    yield "newlin", partial(nn.newlin, x)
    yield "newff", partial(nn.newff, x, t, 10)
    yield "newgrnn", partial(nn.newgrnn, x, t)
    yield "tansig", partial(nn.tansig, x)
    yield "mse", partial(nn.mse, x)
    yield "learnwh", partial(nn.learnwh, [], x, [], [], [], [], t, [], [], [], nn.Struct(lr=0.1), [])


def seconds(call: Callable[[], Any]) -> float:
    """The least processor time of a few runs."""
    times: list[float] = []
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        while len(times) < 2 or (sum(times) < 0.1 and len(times) < 200):
            start = time.process_time()
            call()
            times.append(time.process_time() - start)
    return min(times)


def wanted(name: str) -> bool:
    return not sys.argv[1:] or any(word in name for word in sys.argv[1:])


if __name__ == "__main__":
    print(f"{'ms, by samples':44}" + "".join(f"{samples:>10,}" for samples in SAMPLES))
    for works in zip(*map(by_size, SAMPLES), strict=True):
        if wanted(works[0][0]):
            print(f"{works[0][0]:44}" + "".join(f"{1e3 * seconds(call):10.2f}" for _, call in works), flush=True)
    print("\nmicroseconds a call")
    for name, call in by_call():
        if wanted(name):
            print(f"{name:44}{1e6 * seconds(call):10.1f}", flush=True)
