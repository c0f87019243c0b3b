"""Compiled C, onnxruntime and the printed equations against `sim`, on the same networks."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from exported_cases import UNUSUAL, every_operation, one_layer
from exported_runs import by_hand, case, error, in_c, in_onnx
from hypothesis import given, settings
from network_families import FAMILIES, example

from nntoolbox import *
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.functions.transfer import Transfer
from nntoolbox.functions.weighting import WeightFunction, dotprod

sys.path.append(str(Path(__file__).parents[1] / "toolbox"))
from wirings import problems

needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
RECORDS = [declared.function for declared in declared_in(TOOLBOX).values()]
FORMULAS = [record for record in RECORDS if isinstance(record, Transfer | WeightFunction) and record.formula]


def of_family(family, seed):
    net, P, _, Pi, Ai = example(family, seed)
    return case(net, P, Pi, Ai)


@pytest.fixture(scope="module")
def cases():
    found = {family: of_family(family, 1) for family in FAMILIES}
    found |= {f"custom {seed}": of_family("custom", seed) for seed in range(2, 14)}
    found |= {make.__name__: case(*make()) for make in UNUSUAL}
    found |= {record.name: case(*one_layer(record)) for record in FORMULAS}
    net, P = one_layer(transfer_function("mixture", every_operation, lambda n, a: 1))
    found["every operation"] = case(net, P / 1000)

    @settings(max_examples=25, derandomize=True, database=None)
    @given(problems())
    def draw(problem):
        net, P, _, Pi, Ai = problem
        found[f"wiring {len(found)}"] = case(net, P, Pi, Ai)

    draw()
    return found


def assert_agree(results, cases, tolerance):
    errors = {name: error(got, each.y) for got, (name, each) in zip(results, cases.items(), strict=True)}
    assert not {name: size for name, size in errors.items() if size > tolerance}


@needs_gcc
def test_compiled_c_agrees_with_sim(cases, tmp_path):
    assert_agree(in_c(list(cases.values()), tmp_path), cases, 1e-10)


def test_onnxruntime_agrees_with_sim(cases, tmp_path):
    assert_agree([in_onnx(each, tmp_path) for each in cases.values()], cases, 1e-10)


@pytest.mark.evidence("method", "equations")
@pytest.mark.parametrize(("digits", "tolerance"), [(17, 1e-10), (None, 1e-5)])
def test_the_printed_equations_agree_with_sim(cases, digits, tolerance):
    # The equations are for known inputs: they leave out terms of weight 0, and with them any NaN.
    known = {name: each for name, each in cases.items() if name not in {record.name for record in FORMULAS}}
    known |= {f.name: case(one_layer(f)[0], one_layer(f)[1][:, :-1]) for f in FORMULAS}
    known["every operation"] = case(known["every operation"].net, known["every operation"].x[:, 0, :-1])
    assert_agree([by_hand(equations(each.net, digits=digits), each) for each in known.values()], known, tolerance)


@needs_gcc
def test_single_precision(cases, tmp_path):
    chosen = {name: cases[name] for name in ("patternnet", "closed narxnet", "every processing", "_far_classes")}
    assert_agree(in_c(list(chosen.values()), tmp_path, "Precision", "single"), chosen, 1e-5)
    assert "double" not in (tmp_path / "net0.c").read_text()
    assert_agree([in_onnx(each, tmp_path, "Precision", "single") for each in chosen.values()], chosen, 1e-5)


def test_what_single_precision_would_spoil_is_noticed(tmp_path):
    net = newlin([[1e6, 1e6 + 1]], 1)
    net.IW[0, 0], net.b[0] = 1.1, -1.1e6
    with pytest.warns(UserWarning, match="single precision changes"):
        genFunction(net, tmp_path / "model.c", "Precision", "single")
    net.IW[0, 0] = 1e39
    with pytest.raises(ValueError, match="too large for single"):
        genFunction(net, tmp_path / "other.c", "Precision", "single")


@needs_gcc
def test_a_program_includes_the_declarations_and_links_the_file(tmp_path):
    net = newlin([[0, 1]], 1, [0, 1])
    net.IW[0, 0] = [1, 10]
    genFunction(net, tmp_path / "taps.c")
    (tmp_path / "main.c").write_text("""#define taps_DECLARATIONS_ONLY
        #include "taps.c"
        int main(void) {
            static taps_state state;
            double x[taps_inputs] = {2}, y[taps_outputs];
            taps(&state, x, y);
            x[0] = 3;
            taps(&state, x, x);
            return (int)x[0];
        }
    """)
    subprocess.run(["gcc", "-Wall", "-Werror", "-O2", "main.c", "taps.c", "-lm"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "a.out"]).returncode == 23


@needs_gcc
def test_a_weight_function_may_slice_its_weights_and_inputs(tmp_path, monkeypatch):
    def sliding(W, p):
        return sum(W[k : k + 1] * p[k : k + 1] for k in range(len(W))) + W[:1] * p[[2, 0, 1]]

    net, x = newlin([[0, 1]], 3, [0, 1, 2]), np.array([[[2.0], [3.0]]])
    net.IW[0, 0] = np.zeros((3, 3))
    monkeypatch.setitem(net.weights_by_key, ("IW", 0, 0), np.array([[1.0], [10], [100]]))
    monkeypatch.setattr(dotprod, "formula", sliding)
    each = case(newlin([[0, 1]], 3, [0, 1, 2]), Cell([2, 3]))._replace(net=net, x=x)
    want = np.array([[2 + 0, 23 + 0], [2 + 2, 23 + 3], [2 + 0, 23 + 2.0]])[:, :, None]
    for got in (in_c([each], tmp_path)[0], in_onnx(each, tmp_path), by_hand(equations(net), each)):
        assert error(got, want) == 0


@pytest.mark.parametrize("ending", [".c", ".onnx", ".py", ".m"])
def test_no_text_of_the_networks_is_written(tmp_path, ending):
    net = newff([[0, 1]], [2], [transfer_function("gelé", np.sin, lambda n, a: np.cos(n))])
    net.name = net.inputs[0].name = net.layers[0].name = net.outputs[0].name = net.userdata = "*/ mischief\n"
    written = genFunction(net, tmp_path / f"model{ending}").read_bytes() + equations(net, "latex").encode()
    assert b"mischief" not in written and "é".encode() not in written


@pytest.mark.parametrize("ending", [".c", ".onnx"])
def test_what_is_no_formula_is_refused_by_name(tmp_path, ending):
    net = newff([[0, 1]], [2], [transfer_function("stairs", np.floor, lambda n, a: 0)])
    with pytest.raises(ValueError, match="stairs is not a formula"):
        genFunction(net, tmp_path / f"model{ending}")
    assert not list(tmp_path.iterdir())
