"""One contract for every public function: awkward data get a result or a clear error, and never a stray warning."""

import copy
import warnings

import numpy as np
import pytest

import nntoolbox
from nntoolbox import *
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.core.registry import registered

# Whole numbers, so that they survive every dtype: inputs, targets and classes.
X = np.array([[0, 1, 2, 3, 5, 8], [4, 1, 3, 0, 2, 2.0]])
T = np.array([[1, 0, 1, 1, 0, 0.0]])
C = np.vstack([T, 1 - T])


def brief(net):
    net.trainParam.epochs = 2
    return net


def small():
    return brief(newff(X, T, 2))


def used(net, x, t=None):
    return (train(brief(net), x, t) if net.trainFcn else net)(x)


def used_over_time(net, x, t):
    fed_back = net.output.feedbackMode != "none"
    external = [] if net.numInputs == (net.output.feedbackMode == "open") else con2seq(x)
    Xs, Xi, Ai, Ts = preparets(net, external, *([[], con2seq(t)] if fed_back else [con2seq(t)]))
    return train(brief(net), Xs, Ts, Xi, Ai)(Xs, Xi, Ai)


def a_map():
    return train(brief(selforgmap([2, 2])), X)


def names(kind):
    return " ".join(name for name in registered(kind) if name in nntoolbox.__all__)


TRANSFERS = names("transfer function")
DERIVATIVES = " ".join(f"d{name}" for name in TRANSFERS.split() if f"d{name}" in nntoolbox.__all__)
# The function comes first, then inputs, targets and classes.
CALLS = {
    f"{TRANSFERS} dhardlms {DERIVATIVES}": lambda f, x, t, c: f(x),
    f"{names('processing function')} sumsqr meansqr sumabs meanabs minmax normc normr con2seq num2cell Cell gnegate "
    "gsqrt tonndata fromnndata vec2ind premnmx prestd prepca maxlinlr newhop linkdist hintonw plotsom plotv plotvec "
    "ploterrhist barerr": lambda f, x, t, c: f(x),
    "dotprod normprod dist negdist mandist boxdist": lambda f, x, t, c: f(x.T, x),
    "convwf scalprod": lambda f, x, t, c: f(t[:, :1], x),
    names("derivative function"): lambda f, x, t, c: [f(d, small(), x, t) for d in ("dperf_dwb", "de_dwb")],
    "netsum netprod gadd gsubtract gmultiply gdivide combvec deltalin deltalog deltatan": lambda f, x, t, c: f(x, x),
    names("performance function").replace("msereg", ""): lambda f, x, t, c: f(c, x),
    "regression confusion roc postreg plotregression plotconfusion plotroc": lambda f, x, t, c: f(c, x),
    "newlind newrbe newgrnn newpnn newrb solvelin initlin initp dividevec plotpv": lambda f, x, t, c: f(x, t),
    "msereg": lambda f, x, t, c: f(x, t.T),
    "newlin newp": lambda f, x, t, c: used(f(x, 1), x, t),
    "newff newcf newfit newpr newelm newlrn": lambda f, x, t, c: used(f(x, t, 2), x, t),
    "newfftd": lambda f, x, t, c: used(f(x, t, [0, 1], 2), x, t),
    "newnarx newnarxsp": lambda f, x, t, c: used_over_time(f(x, t, 1, 1, 2), x, t),
    "newc newsom": lambda f, x, t, c: used(f(x, 2), x),
    "newlvq": lambda f, x, t, c: used(f(x, 2, [0.5, 0.5]), x, c),
    "linearlayer perceptron feedforwardnet fitnet cascadeforwardnet patternnet lvqnet": (
        lambda f, x, t, c: used(f(), x, c)
    ),
    "competlayer selforgmap": lambda f, x, t, c: used(f(2), x),
    "timedelaynet distdelaynet layrecnet elmannet narnet narxnet": lambda f, x, t, c: used_over_time(f(), x, t),
    "closeloop openloop removedelay adddelay sp2narx": lambda f, x, t, c: used_over_time(f(narxnet()), x, t),
    "preparets": lambda f, x, t, c: f(timedelaynet(), con2seq(x), con2seq(t)),
    "train adapt adaptwb configure": lambda f, x, t, c: f(small(), x, t),
    "plotfit": lambda f, x, t, c: f(newff([[0, 8]], [2, 1]), x[:1], t),
    "sim": lambda f, x, t, c: f(small(), x),
    "perform": lambda f, x, t, c: f(small(), t, x[:1]),
    "init revert initlay getwb getx isconfigured unconfigure view gensim plotwb": lambda f, x, t, c: f(newff(x, t, 2)),
    "initnw initwb": lambda f, x, t, c: f(newff(x, t, 2), 0),
    "setwb setx separatewb": lambda f, x, t, c: f(newlin([[0, 1]] * 5), t),
    "formwb formx": lambda f, x, t, c: f(net := newlin([[0, 1]] * 6), net.b, Cell([t]), net.LW),
    "trainbu trainbuwb trainru": lambda f, x, t, c: used(f(newc(X, 2), x[:, :6]), x),
    names("training function").replace("trainbuwb", "").replace("trainbu", "").replace("trainru", ""): (
        lambda f, x, t, c: train(brief(newff(X, T, 2, [], f)), x, t)
    ),
    names("learning function"): lambda f, x, t, c: f(np.ones((2, 2)), x, x, x, c, c, c, x[:, :2], c, 1 - np.eye(2)),
    names("weight initialiser"): lambda f, x, t, c: f(2, x),
    f"{names('topology function')} cell rand randn": lambda f, x, t, c: f(x[0, 1:3]),
    names("division function"): lambda f, x, t, c: f(x),
    "cell2mat seq2con": lambda f, x, t, c: f(Cell([x, x])),
    "concur": lambda f, x, t, c: f(x, 2),
    "ind2vec": lambda f, x, t, c: f(t + 1),
    "tramnmx postmnmx trastd poststd": lambda f, x, t, c: f(x, [[0], [0]], [[2], [3]]),
    "trapca": lambda f, x, t, c: f(x, np.eye(2)),
    "errsurf": lambda f, x, t, c: f(x[:1], t, x[0], x[1]),
    "nngenc": lambda f, x, t, c: f(x[:, :2], 2, 3),
    "initff": lambda f, x, t, c: f(x, 2, "tansig", t, "purelin"),
    "simulin simup": lambda f, x, t, c: f(x, [1, 2], 0),
    "simuff": lambda f, x, t, c: f(x, [1, 2], 0, "tansig"),
    "trainwh trainp": lambda f, x, t, c: f([1, 2], 0, x, t, [1, 2]),
    "trainbp trainbpx": lambda f, x, t, c: f([1, 2], 0, "logsig", x, t, [1, 2]),
    "trainbpa trainbpm": lambda f, x, t, c: f([1, 2], 0, "logsig", x, t, [1, 2]),
    "learnbpm": lambda f, x, t, c: f(x, t, 0.1, 0.5, [[1, 2]], 0),
    "initc initsm delaysig quant": lambda f, x, t, c: f(x, 2),
    "simuc": lambda f, x, t, c: f(x, np.eye(2)),
    "simusm simulvq": lambda f, x, t, c: f(x, np.eye(2), 1 - np.eye(2)),
    "trainsm": lambda f, x, t, c: f(np.eye(2), nbman(2), x, [9, 9]),
    "trainlvq": lambda f, x, t, c: f(np.eye(2), np.eye(2), x, c, [9, 9]),
    "learnlvq": lambda f, x, t, c: f(np.eye(2), x, c, c, 0.1),
    "solverb solverbe": lambda f, x, t, c: f(x, t, nargout=4),
    "simurb nnt2rb": lambda f, x, t, c: f(x, [[1, 2]], 1, 2, 3),
    "simuelm nnt2elm": lambda f, x, t, c: f(x, [[1, 2, 3]], 1, 2, 3),
    "trainelm": lambda f, x, t, c: f([[1, 2, 3]], 1, 2, 3, x, t, [1, 2]),
    "initelm": lambda f, x, t, c: f(x, 2, t),
    "adaptwh": lambda f, x, t, c: f([1, 2], 0, x, t),
    "simuhop": lambda f, x, t, c: f(x, np.eye(2), [0, 1]),
    "nnt2hop": lambda f, x, t, c: f(x[:, :2], c[:, :1]),
    "nnt2p nnt2lin": lambda f, x, t, c: f(x, [1, 2], 0),
    "nnt2c": lambda f, x, t, c: f(x, np.eye(2)),
    "nnt2som": lambda f, x, t, c: f(x, 2, np.eye(2)),
    "nnt2lvq": lambda f, x, t, c: f(x, np.eye(2), c[:, :2]),
    "nnt2ff": lambda f, x, t, c: f(x, [[[1, 2]]], [0]),
    "newdtdnn": lambda f, x, t, c: used(f(x, t, 2, [[0], [0]]), x, t),
    "solvehop nnsize nncell2mat numfinite numnan nncorr numelements numsamples numsignals numtimesteps": (
        lambda f, x, t, c: f(x)
    ),
    "getelements getsamples getsignals gettimesteps extendts": lambda f, x, t, c: f(con2seq(x), 0),
    "setelements setsamples setsignals settimesteps": lambda f, x, t, c: f(x, 0, t[:, :1]),
    "catelements catsamples catsignals cattimesteps": lambda f, x, t, c: f(x, c),
    "tapdelay": lambda f, x, t, c: f(con2seq(x), 0, 2, [0, 1]),
    "pnormc": lambda f, x, t, c: f(x, 9),
    "prune noloop": lambda f, x, t, c: f(newff(x, t, 2)),
    "prunedata": lambda f, x, t, c: f(2, [], [], Cell([x, t]).T),
    "trainAutoencoder": lambda f, x, t, c: f(x, 2, MaxEpochs=2),
    "trainSoftmaxLayer": lambda f, x, t, c: f(x, c, MaxEpochs=2),
    "encode decode predict": lambda f, x, t, c: f(trainAutoencoder(X, 2, MaxEpochs=0), x),
    "stack": lambda f, x, t, c: f(trainAutoencoder(x, 2, MaxEpochs=0), small()),
    "plotWeights": lambda f, x, t, c: f(trainAutoencoder(x, 2, MaxEpochs=0)),
    "dmse dsse dmae dmsereg": lambda f, x, t, c: [f(code, x, t) for code in "ex"],
    "ddotprod": lambda f, x, t, c: f("w", x.T, x),
    "dnetsum dnetprod": lambda f, x, t, c: f(x, c),
    "plotsm": lambda f, x, t, c: f(x.T, nbman(2, 3)),
    "plotfa": lambda f, x, t, c: f(t, x, t, c),
    "learnbp": lambda f, x, t, c: f(x, t, 0.1),
    "plotperf plotperform plottrainstate": lambda f, x, t, c: f(train(small(), x, t, nargout=2)[1]),
    "ploterr": lambda f, x, t, c: f(x[:1]),
    "plotes": lambda f, x, t, c: f(x[0], [0, 1], x),
    "plotep": lambda f, x, t, c: (plotes([0, 1], [0, 1], np.eye(2)), f(x[0, :1], x[1, :1], t[0, :1]))[1],
    "plotpc": lambda f, x, t, c: f(x.T, t.T),
    "hintonwb": lambda f, x, t, c: f(x.T, t.T),
    "plotchar": lambda f, x, t, c: f(np.tile(t, 6)[:, :35].T),
    "plotsomhits plotsompos": lambda f, x, t, c: f(a_map(), x),
    "plotsomtop plotsomnc plotsomnd plotsomplanes": lambda f, x, t, c: f(configure(selforgmap([2, 2]), x)),
    "plotresponse plotinerrcorr": lambda f, x, t, c: f(con2seq(t), con2seq(x[:1])),
    "ploterrcorr": lambda f, x, t, c: f(con2seq(t)),
    "save": lambda f, x, t, c: f("data.mat", x=x),
    "load": lambda f, x, t, c: (save("data.mat", x=x.astype(float)), f("data.mat")["x"])[1],
    "equations": lambda f, x, t, c: f(newff(x, t, 2)),
    "explain": lambda f, x, t, c: f(newff(x, t, 2), x[:, :1]),
    "genFunction": lambda f, x, t, c: f(newff(x, t, 2), "exported.py"),
}
CALL_OF = {name: call for group, call in CALLS.items() for name in group.split()}
TAKE_NO_DATA = (
    f"{names('line search')} Network Struct StructArray TrainingRecord network release rng setdemorandstream nntwarn "
    "nntraintool randi randperm transfer_function prprob nnMATLAB nnMex nnSimple nn7 nnGPU nn2Point "
    "nn5Point nnNPoint performance_function nnetParamInfo nndata cellmat nbdist nbgrid nbman nwlog nwtan"
).split() + [name for name in nntoolbox.__all__ if name.endswith("_dataset")]


def first(value):
    def change(data):
        data[0, 0] = value
        return data

    return change


def read_only(data):
    data.flags.writeable = False
    return data


SAME = {
    "integer": lambda data: data.astype(np.int16),
    "read-only": read_only,
    "non-contiguous": lambda data: np.repeat(data, 2, axis=1)[:, ::2],
    "by columns": np.asfortranarray,
}
AWKWARD = {
    "empty": lambda data: data[:, :0],
    "one sample": lambda data: data[:, :1],
    "NaN": first(np.nan),
    "all NaN": lambda data: data * np.nan,
    "infinite": first(np.inf),
    "constant": np.ones_like,
    "huge": lambda data: data * 1e300,
}


def run(name, change):
    data = [change(array.copy()) for array in (X, T, C)]
    before = copy.deepcopy(data)
    rng(0)
    with warnings.catch_warnings(action="ignore", category=ToolboxWarning):
        try:
            return CALL_OF[name](getattr(nntoolbox, name), *data)
        finally:
            np.testing.assert_equal(data, before)
            if declared_in(TOOLBOX)[name].draws:
                pytest.importorskip("matplotlib.pyplot").close("all")


def numbers(result):
    if isinstance(result, tuple | list):
        return [number for part in result for number in numbers(part)]
    if isinstance(result, Network):
        return numbers(getwb(result))
    if isinstance(result, Cell | Struct):
        return numbers(list(result if isinstance(result, Cell) else vars(result).values()))
    return np.ravel(result).tolist() if isinstance(result, np.ndarray | float | int) else []


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_public_name_is_covered():
    assert sorted([*CALL_OF, *TAKE_NO_DATA]) == sorted(nntoolbox.__all__)


@pytest.mark.parametrize("name", CALL_OF)
def test_the_form_of_an_array_does_not_matter(name):
    expected = numbers(run(name, np.asarray))
    for form, change in SAME.items():
        np.testing.assert_allclose(numbers(run(name, change)), expected, rtol=1e-6, atol=1e-9, err_msg=form)


@pytest.mark.parametrize("name", CALL_OF)
def test_awkward_data_get_a_result_or_an_error_of_ours(name):
    faults = {}
    for kind, change in AWKWARD.items():
        try:
            run(name, change)
        except ToolboxError:
            continue
        except Exception as error:
            faults[kind] = repr(error)
    assert not faults
