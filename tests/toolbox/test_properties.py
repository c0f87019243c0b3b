"""A network's properties: none is accepted and ignored, and a script sees them in MATLAB's terms."""

import re

import numpy as np
import pytest

from nntoolbox import *
from nntoolbox.core.errors import PropertyError, ToolboxError
from nntoolbox.core.workspace import current

FIELDLESS = [("layers", "transferParam"), ("layers", "netInputParam"), ("layers", "distanceParam")]


@pytest.mark.parametrize(("parts", "name"), [*FIELDLESS, ("inputWeights", "weightParam")])
def test_parameters_that_no_function_has_are_refused(parts, name, tmp_path):
    save(tmp_path / "a.mat", net=fitnet(2))
    for net in (fitnet(2), load(tmp_path / "a.mat")["net"].copy()):
        part = getattr(net, parts)[0]
        setattr(part, name, [])
        with pytest.raises(PropertyError, match=f"alpha cannot be set.*{name}"):
            getattr(part, name).alpha = 2
        with pytest.raises(PropertyError, match="alpha cannot be set"):
            setattr(part, name, {"alpha": 2})
        assert getattr(part, name) == Struct()


def test_an_unknown_derivative_function_is_refused():
    net = fitnet()
    net.derivFcn = "FPderiv"
    assert net.derivFcn == "fpderiv"
    with pytest.raises(ValueError, match="derivFcn must be one of"):
        net.derivFcn = "myderiv"


def test_the_packages_own_names_are_not_offered_or_overwritten():
    net = fitnet(2)
    assert not [name for name in dir(net) if "_" in name.strip("_")]
    for name, cause in [("layer_sizes", "cannot be set"), ("train_param", "Did you mean 'trainParam'")]:
        with pytest.raises(PropertyError, match=cause):
            setattr(net, name, [3, 1])


def test_idle_processing_is_dropped_and_comes_back():
    # MATLAB's saved networks of version 8 list removeconstantrows only where a row is constant.
    net = fitnet(2)
    net.input.configure(np.array([[1.0, 2], [3, 5]]))
    assert net.input.processFcns == ["mapminmax"]
    net.input.configure(np.array([[1.0, 2], [3, 3]]))
    assert (list(net.input.processFcns), net.input.processedSize) == (["removeconstantrows", "mapminmax"], 1)


def assign(owner, name, value):
    return lambda net: setattr(owner(net), name, value)


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda net: net.LW[2, 0], "{3,1} is outside its 2 x 2"),
        (lambda net: net.b[2], "{3} is outside"),
        (lambda net: net.LW.__setitem__((1, 0), np.ones((2, 1))), "net.LW{2,1} must be 1 x 2"),
        (lambda net: net.LW.__setitem__((0, 1), 1), "net.LW{1,2} is not connected"),
        (lambda net: net.outputs[0].size_, "net.outputs{2}"),
        (lambda net: net.layers[0].sise, "net.layers{i} has no property"),
        (assign(lambda net: net, "IW", 1), "net.IW{1} = "),
        (assign(lambda net: net, "trainParam", 1.0), "must be a struct, got a number"),
        (assign(lambda net: net, "divideMode", True), "got true"),
        (assign(lambda net: net.inputWeights[0], "delays", [2, 1]), "got [2 1]"),
        (lambda net: getwb(np.eye(2)), "must be a network, got a matrix"),
        (lambda net: getwb(Struct(best=net)), "s.best"),
        (lambda net: minmax(Struct(p=1)), "must be numbers, got a struct"),
        (lambda net: seq2con(np.eye(2)), "must be a cell array, got a matrix"),
        (lambda net: newlind(np.eye(3, 2), np.eye(3, 1)), "pass P' and T'"),
        (lambda net: newlind([1, np.inf], [1, 2]), "row 1, column 2."),
    ],
)
def test_a_scripts_errors_are_in_matlabs_terms(mistake, says):
    net = configure(fitnet(2), [1, 2], [1, 2])
    current().is_script = True
    with pytest.raises(ToolboxError, match=re.escape(says)) as error:
        mistake(net)
    assert not re.search(r"\w\[|\.T\b|Cell|Struct|from 0", str(error.value))


def test_a_scripts_displays_are_in_matlabs_terms():
    net = configure(fitnet(2), [[1, 1], [1, 2]], [1, 2])
    net.divideFcn, net.divideParam = "divideind", {"trainInd": [0, 1]}
    current().is_script = True
    shown = "\n".join(map(repr, (net, net.layers[0], net.biases[0], net.input, net.divideParam, net.trainParam)))
    assert not re.search(r"\w\[|True|False|None|\binf\b|Parameters|Struct|Settings\W[^ ]|\w=", shown)
    assert re.search(r"layers\{2\} +1 purelin <- layers\{1\}", shown)
    assert "'trainInd', [1 2]" in shown
