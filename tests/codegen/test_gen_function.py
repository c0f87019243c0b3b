"""Exported code against `sim`. checks/octave.py runs the exported MATLAB."""

import ast
import runpy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from network_families import FAMILIES, example, side_by_side

from nntoolbox import *


def exported(net, folder):
    return runpy.run_path(str(genFunction(net, folder / "model.py")))["model"]


def assert_close(got, want):
    np.testing.assert_allclose(side_by_side(got), side_by_side(want), rtol=1e-12, atol=1e-12, strict=True)


def check_against_sim(made, folder):
    net, P, _, Pi, Ai = made
    function = exported(net, folder)
    X = P if net.numInputs else P.shape[1]
    if not (net.numInputDelays or net.numLayerDelays):
        assert_close(function(X), sim(net, P))
        return
    assert_close(function(P), sim(net, P))
    for got, want in zip(function(X, Pi, Ai, nargout=3), sim(net, P, Pi, Ai, nargout=3), strict=True):
        if got.size or len(want):
            assert_close(got, want)


@pytest.mark.evidence("method", "genFunction")
@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=3)
@given(seed=st.integers(1, 10**6))
def test_every_family_agrees_with_sim(tmp_path, family, seed):
    check_against_sim(example(family, seed), tmp_path)


@given(seed=st.integers(1, 10**6))
def test_any_wiring_agrees_with_sim(tmp_path, seed):
    check_against_sim(example("custom", seed), tmp_path)


def test_a_sequence_continues_from_its_final_states(tmp_path):
    net, P, _, Pi, Ai = example("closed narxnet", 1)
    function, steps = exported(net, tmp_path), [step.tolist() for step in P]
    first, Xf, Af = function(steps[:4], Pi, Ai, nargout=3)
    assert_close(np.concatenate([first, function(steps[4:], Xf, Af)]), sim(net, P, Pi, Ai))


def test_flat_inputs_mean_what_they_do_in_sim(tmp_path):
    net = newlin([[0, 1]] * 2, 1)
    net.IW[0, 0], net.b[0] = [2, 3], -4
    function = exported(net, tmp_path)
    assert function([5, 6]).tolist() == [[24]]
    for wrong in (np.ones((4, 2)), np.ones((4, 1, 1))):
        with pytest.raises(ValueError, match="Expected 2 rows"):
            function(wrong)


def test_a_table_is_not_read_as_samples_in_columns(tmp_path):
    frame = pytest.importorskip("pandas").DataFrame(np.eye(2), columns=["age", "mass"])
    function = exported(newlin([[0, 1]] * 2, 1), tmp_path)
    with pytest.raises(ValueError, match=r"X\.T"):
        function(frame)
    assert function(frame.T).shape == (1, 2)


def test_the_module_needs_only_numpy_and_holds_none_of_the_users_text(tmp_path):
    net = example("narxnet", 1).net
    net.name = '"""\nimport os'
    tree = ast.parse(genFunction(net, tmp_path / "model").read_text())
    assert [ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)] == [
        "import warnings",
        "import numpy as np",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["my-net.py"], "named after its file"),
        (["as_steps.py"], "needs the name 'as_steps'"),
        (["main.c"], "needs the name 'main'"),
        (["tanhf.c"], "needs the name 'tanhf'"),
        (["a;b.c"], "named after its file"),
        (["model.c", "MatrixOnly", "yes"], "is for .py and .m"),
        (["model.py", "Precision", "single"], "is for .c and .onnx"),
        (["model.c", "Precision", "half"], "the options are"),
        (["class.py"], "needs the name 'class'"),
        (["size.m"], "needs the name 'size'"),
        (["model.f"], "must end in one of .py, .m, .c, .onnx"),
        (["random.py"], "needs the name 'random'"),
        (["minus.m"], "needs the name 'minus'"),
        (["model.m", "Fast", "yes"], "the options are"),
    ],
)
def test_refusals_write_nothing(tmp_path, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        genFunction(example("narxnet", 1).net, tmp_path / arguments[0], *arguments[1:])
    assert not list(tmp_path.iterdir())


def test_an_unconfigured_network_is_refused(tmp_path):
    with pytest.raises(ValueError, match="not configured"):
        genFunction(feedforwardnet(), tmp_path / "model.py")


def test_a_layer_of_no_neurons_may_have_delay_states(tmp_path):
    net = network(1, 2, 1, [[1], [1]], [[0, 0], [0, 1]], [0, 1])
    net.inputs[0].size, net.layers[1].size, net.layerWeights[1, 1].delays = 1, 1, 1
    net.IW[1, 0], net.LW[1, 1] = 1, 10
    model = runpy.run_path(str(genFunction(net, tmp_path / "model.py")))["model"]
    assert model(Cell([1, 2]), None, Cell.from_rows([[np.empty((0, 1))], [3]])).ravel().tolist() == [31, 312]
