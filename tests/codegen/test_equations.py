"""`equations`, `explain` and ``nntoolbox export``, as their users meet them."""

import numpy as np
import pytest
from exported_cases import every_operation, one_layer
from exported_runs import by_hand, case, error
from matplotlib.mathtext import MathTextParser
from network_families import FAMILIES, example

from nntoolbox import *
from nntoolbox.cli import main
from nntoolbox.translator import run


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scaled():
    """The first input is constant, the second spans 0 to 4, and the target 10 to 30."""
    net = configure(feedforwardnet(1), [[7, 7], [0, 4]], [10, 30])
    net.IW[0, 0], net.b[0], net.LW[1, 0], net.b[1] = 2, -0.5, -3, 0.25
    return net


def test_the_scaling_and_the_dropped_rows_are_shown():
    assert [line.strip() for line in equations(scaled()).splitlines() if line.startswith("  ")] == [
        "x1 is dropped by removeconstantrows.",
        "p1 = 0.5*x2 - 1",
        "n1_1 = 2*p1 - 0.5",
        "a1_1 = tanh(n1_1)",
        "n2_1 = -3*a1_1 + 0.25",
        "a2_1 = n2_1",
        "y1 = (a2_1 + 1)/0.1 + 10",
    ]


def test_more_digits_are_shown_where_six_would_give_another_answer():
    x = 1.7e9 + np.array([[0.123, 30.7, 61.9]])
    net = configure(feedforwardnet(2), x, [1, 2, 3])
    each = case(net, x)
    assert error(by_hand(equations(net), each), each.y) < 1e-5 < error(by_hand(equations(net, digits=6), each), each.y)


def test_the_digits_follow_an_outputs_spread_and_not_its_offset():
    x = np.array([[0, 0.3, 1]])
    each = case(configure(feedforwardnet(2), x, 101325.4321 + x), x)
    np.testing.assert_allclose(by_hand(equations(each.net), each), each.y, rtol=0, atol=1e-5)


def test_the_digits_keep_binary_inputs_on_their_side_of_a_threshold():
    net = newp([[0, 1], [0, 1]], 1)
    net.IW[0, 0], net.b[0] = [1 / 3, 1 / 3], -2 / 3
    assert by_hand(equations(net), case(net, [[0, 0, 1, 1], [0, 1, 0, 1]])).ravel().tolist() == [0, 0, 0, 1]


def test_the_digits_allow_for_feedback():
    net = network(1, 1, 0, 1, 1, 1)
    net.inputs[0].size, net.layers[0].size, net.layerWeights[0, 0].delays = 1, 1, [1, 2]
    net.IW[0, 0], net.LW[0, 0] = 1, [1.9700004, -0.9701996]
    each = case(net, con2seq(np.ones((1, 100))))
    assert error(by_hand(equations(net), each), each.y) < 1e-5 < error(by_hand(equations(net, digits=6), each), each.y)


def test_an_export_leaves_the_random_stream_alone():
    net = scaled()
    rng(1)
    equations(net)
    after = rand()
    rng(1)
    assert rand() == after


def test_the_latex_is_typeset():
    latex = equations(scaled(), "latex")
    assert r"y_{1} &= \frac{a^{(2)}_{1} + 1}{0.1} + 10" in latex
    assert equations(scaled())._repr_latex_() == latex
    mixture = transfer_function("mixture", every_operation, lambda n, a: 1)
    for net in (scaled(), newff([[0, 1]], [1], [mixture]), one_layer(compet)[0], newlin([[0, 1]], 1, [0, 1])):
        for row in equations(net, "latex").splitlines()[1:-1]:
            plain = row.removesuffix(r" \\").replace("&", "").replace(r"\textbf", r"\text")
            MathTextParser("path").parse(f"${plain}$")


@pytest.mark.evidence("method", "explain")
def test_explain_gives_each_stage_of_a_hand_calculation():
    worked = explain(scaled(), [7, 3])
    a1 = np.tanh(2 * 0.5 - 0.5)
    by_hand = {"p1": 0.5, "n1": 0.5, "a1": a1, "a2": 0.25 - 3 * a1, "y1": 10 * (1.25 - 3 * a1) + 10}
    assert {name: worked.values[name].item() for name in by_hand} == pytest.approx(by_hand, rel=1e-14)
    assert "     = [2] * [0.5] + [-0.5] = [0.5]" in worked.splitlines()


@pytest.mark.parametrize("family", FAMILIES)
def test_explain_ends_where_sim_does(family):
    net, P, _, Pi, Ai = example(family, 1)
    P = P if isinstance(P, Cell) else Cell([P])
    x, Xi, Ai = (
        Cell.from_signals([each[:, :steps, :1] for each in data.to_signals("")]) if data and data.size else None
        for data, steps in ((P, 1), (Pi, None), (Ai, None))
    )
    values = explain(net, x, Xi, Ai).values
    want = sim(net, x, Xi, Ai)
    got = np.vstack([values[f"y{k + 1}"] for k in range(net.numOutputs)])
    assert error(got, cell2mat(want) if isinstance(want, Cell) else want) < 1e-12


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda net: explain(net, np.ones((2, 3))), "one sample"),
        (lambda net: explain(net, [1, 2, 3]), "2 elements"),
        (lambda net: equations(net, "html"), "'text' or 'latex'"),
        (lambda net: equations(net, digits=40), "at most 17"),
        (lambda net: equations(feedforwardnet()), "equations: the network is not configured"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(scaled())


def test_a_script_prints_or_keeps_the_text(tmp_path, capsys):
    save("lab.mat", net=scaled())
    (tmp_path / "lab.m").write_text("load lab\nequations(net)\nexplain(net, [7; 3]);\ntex = equations(net, 'latex');")
    assert run("lab.m")["tex"] == equations(scaled(), "latex")
    assert capsys.readouterr().out == f"{equations(scaled())}\n{explain(scaled(), [7, 3])}\n"


@pytest.mark.parametrize("ending", [".c", ".onnx", ".py", ".m", ".txt", ".tex"])
def test_the_command_writes_what_the_functions_do(tmp_path, ending):
    save("lab.mat", results=Struct(best=scaled()), x=1.0)
    assert main(["export", "lab.mat", "-o", f"model{ending}"]) == 0
    written = (tmp_path / f"model{ending}").read_bytes()
    if format := {".txt": "text", ".tex": "latex"}.get(ending):
        assert written.decode() == equations(scaled(), format) + "\n"
    else:
        assert written == genFunction(scaled(), f"model{ending}").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o model.c", "2 networks. Name one after the file: one, other"),
        ("third -o model.c", "no network named third"),
        ("one -o model.h", "must end in one of"),
        ("one -o model.py --single", "--single does not apply"),
        ("one -o model.c --digits 3", "--digits does not apply"),
    ],
)
def test_the_command_says_what_is_wrong(tmp_path, capsys, arguments, cause):
    save("lab.mat", one=scaled(), other=scaled())
    assert main(["export", "lab.mat", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["lab.mat"]


def test_explain_shows_faint_radial_outputs_as_a_hand_calculation_has_them():
    worked = explain(newpnn([0, 1], ind2vec([1, 2])), 2)
    np.testing.assert_allclose(worked.values["a1"], [[0.5**400], [0.5**100]], rtol=1e-10)


def test_a_long_list_is_broken_over_lines_of_latex():
    net = newc([[0, 1]], 9)
    assert f"  s1 = argmax({', '.join(f'n1_{k}' for k in range(1, 10))})" in equations(net).splitlines()
    assert r"&\quad n^{(1)}_{9}) \\" in equations(net, "latex").splitlines()
