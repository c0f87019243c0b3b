"""Exported code against `sim`. checks/octave.py runs the exported MATLAB."""

import ast
import runpy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from network_families import FAMILIES, example, side_by_side

from nntoolbox import *
from nntoolbox.codegen.matlab_program import MatlabProgram
from nntoolbox.codegen.python_program import PythonProgram
from nntoolbox.core.registry import registered
from nntoolbox.functions.transfer import UserTransfer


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


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=3)
@given(seed=st.integers(1, 10**6))
def test_every_family_agrees_with_sim(tmp_path, family, seed):
    check_against_sim(example(family, seed), tmp_path)


@given(seed=st.integers(1, 10**6))
def test_any_wiring_agrees_with_sim(tmp_path, seed):
    check_against_sim(example("custom", seed), tmp_path)


def test_every_transfer_function_is_written_and_passes_nan_on(tmp_path):
    net, P = newlin([[0, 1]], 2), np.array([[-800, -1, -0.25, 0.5, 1, 800, np.nan]])
    net.IW[0, 0] = [1, -2]
    for name, record in registered("transfer function").items():
        if not isinstance(record, UserTransfer):
            net.layers[0].transferFcn = name
            assert_close(exported(net, tmp_path)(P), sim(net, P))
    assert PythonProgram.library.keys() == MatlabProgram.library.keys()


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


def test_the_module_imports_only_numpy_and_holds_none_of_the_users_text(tmp_path):
    net = example("narxnet", 1).net
    net.name = '"""\nimport os'
    tree = ast.parse(genFunction(net, tmp_path / "model").read_text())
    assert [ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)] == [
        "import numpy as np"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["my-net.py"], "named after its file"),
        (["tansig.py"], "needs the name 'tansig'"),
        (["class.py"], "needs the name 'class'"),
        (["size.m"], "needs the name 'size'"),
        (["model.c"], "must end in .py or .m"),
        (["model.m", "MatrixOnly", "yes"], "one input, one output and no delays"),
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
