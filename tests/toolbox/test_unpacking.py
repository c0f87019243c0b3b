"""Unpacking a call's first output on the spot is refused, because it reads as taking several outputs."""

import functools
import inspect
import pickle

import numpy as np
import pytest

from nntoolbox import *
from nntoolbox import matlab
from nntoolbox.core.declarations import MATLAB, TOOLBOX, declared_in


def run(code):
    x = np.arange(12.0).reshape(3, 4)
    names = {**globals(), "x": x, "ps": mapminmax(x)[1], "net": newlin(minmax(x), 3), "partial": functools.partial}
    # Often enough for the interpreter to specialise the call, which moves the place that a frame reports.
    exec(f"def f():\n    {code}\n    return locals()", names)
    for _ in range(30):
        try:
            names["f"]()
        except TypeError:
            continue
    exec(code, names)
    return names["f"]()


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("r, m, b = regression(x, 2 * x)", "regression.*nargout=3"),
        ("[Y, Pf, Af] = sim(net, x)", "sim.*nargout=3"),
        ("Y, Pf, Af = net(x)", r"net\(.*nargout=3"),
        ("Y, *rest = sim(net, x)", "nargout=2"),
        ("Y, *rest, last = sim(net, x)", "nargout=3"),
        ("*rest, last = sim(net, P=x)", "nargout=2"),
        ("a, b, c = sim(*(net, x))", "nargout=3"),
        ("a, b, c = sim(net, x if x.size else list(x))", "nargout=3"),
        ("a, b, c = partial(sim, net)(x)", "nargout=3"),
        ("a, b, c = [sim][0](net, x)", "nargout=3"),
        ("[Y] = sim(net, x)", "drop the brackets"),
        ("a, b, c = mapminmax('apply', x, ps)", "mapminmax.*nargout=3"),
        ("dW, LS = learnwh(p=x[:2], e=x[:2])", "learnwh.*nargout=2"),
        ("W, b = rands(2, 3)", "rands.*nargout=2"),
        ("m, i = matlab.max([4, 9])", "max.*nargout=2"),
        ("X, Y = matlab.meshgrid([1, 2], [3, 4])", "nargout=2"),
    ],
)
def test_it_is_refused(code, says):
    with pytest.raises(TypeError, match=says):
        run(code)


@pytest.mark.parametrize(
    "code",
    [
        "a, b, c = sim(net, x, nargout=1)",
        "a, b, c = sim(net, x, nargout=3)",
        "a, b, c = net(x, nargout=1)",
        "net.trainParam.epochs = 1; a, b = trainlm(net, x, x)",
        "y = sim(net, x); a, b, c = y",
        "a, b, c = sim(net, x) + 1",
        "a, b = sim(net, x), sim(net, x)",
        "a, b, c = tansig(x)",
        "a, b = mapminmax(x)",
        "a, b, c = premnmx(x)",
        "a, *b = dividerand(9)",
        "net.trainParam.epochs = 1; a, b = train(net, x, x)",
        "a, b, c = adapt(net, x, x)",
        "a, b = map(sumsqr, [x, x])",
        "a, b = [*map(sumsqr, [x, x])]",
        "a, b = list(map(sumsqr, [x, x]))",
        "a, b = sorted([x, x], key=sumsqr)",
        "a, = zip(*map(matlab.size, [x, x]))",
        "a, b = np.fromiter(map(sumsqr, [x, x]), float)",
        "a, b = [sumsqr(y) for y in (x, x)]",
    ],
)
def test_it_is_allowed(code):
    assert "a" in run(code)


def test_every_function_of_several_outputs_is_covered():
    for declared in (*declared_in(TOOLBOX).values(), *declared_in(MATLAB).values()):
        if declared.most_outputs > 1 and not declared.unpacks:
            called = declared.function if inspect.isfunction(declared.function) else type(declared.function).__call__
            nargout = inspect.signature(called).parameters.get("nargout")
            assert called.refuses_unpacking, declared.name
            assert nargout is None or nargout.kind is nargout.KEYWORD_ONLY, declared.name


def test_every_function_pickles_as_itself():
    functions = [matlab.size, *(declared.function for declared in declared_in(TOOLBOX).values())]
    assert pickle.loads(pickle.dumps(functions)) == functions
