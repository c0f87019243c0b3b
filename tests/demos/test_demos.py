"""Every demo runs without a screen, draws, and prints what its text claims."""

import re
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from nntoolbox.cli import main
from nntoolbox.matlab.commands.demos import demo_files


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [])

    def printed(name, *options, figures, warning=""):
        assert main(["demo", name, *options]) == 0
        out, err = capsys.readouterr()
        assert f"Drew {figures} figure" in err
        assert err.startswith(f"Warning: {warning}" if warning else "Drew")
        return out

    return printed


def numbers(text, start):
    """The numbers after these words on the last line that begins with them."""
    line = [line.strip() for line in text.splitlines() if line.strip().startswith(start)][-1]
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", line.removeprefix(start))]


def least_squares(P, T):
    inputs = np.vstack([P, np.ones(len(T))]).T
    solution = np.linalg.lstsq(inputs, T)[0]
    return solution, np.sum((inputs @ solution - T) ** 2)


def test_each_demo_has_a_test():
    assert [name for name in demo_files() if f"test_{name}" not in globals()] == []


def test_a_demo_runs_as_a_script_and_saves_its_figure(tmp_path):
    subprocess.run([sys.executable, demo_files()["demolin1"], "--figures", tmp_path], check=True, capture_output=True)
    assert (tmp_path / "demolin1-1.png").read_bytes().startswith(b"\x89PNG")


def test_demolin1(run):
    out = run("demolin1", figures=1)
    assert "w = -0.22727, b = 0.72727" in out
    assert "-1.2 gives 1.0000" in out


def test_demolin2(run):
    assert "After 11 epochs, w = -0.22893, b = 0.70519" in run("demolin2", figures=2)


def test_demolin4(run):
    solution, error = least_squares([1, 1.5, 3, -1.2], [0.5, 1.1, 3, -1])
    assert numbers(run("demolin4", figures=2), "Trained") == approx([*solution, error], abs=1e-3)


def test_demolin5(run):
    out = run("demolin5", figures=1)
    assert numbers(out, "from (0, 0)") == [0.25, 0.25, 0.5, 0]
    assert numbers(out, "from (-0.9, 0.3)") == [-0.35, 0.85, 0.5, 1.2]


@pytest.mark.filterwarnings("always")
def test_demolin6(run):
    _, error = least_squares([[1, 2, 3], [4, 5, 6]], [0.5, 1, -1])
    out = run("demolin6", figures=1, warning="newlind: the problem is rank deficient")
    assert numbers(out, "Maximum epoch") == approx([error / 3], abs=1e-3)


@pytest.mark.parametrize(("options", "unstable"), [((), True), (("--rate", "1.95"), False), (("--rate", "1e9"), True)])
def test_demolin7(run, options, unstable):
    assert ("this rate is unstable" in run("demolin7", *options, figures=2)) == unstable


def test_demolin8(run):
    now, before, _, bias = numbers(run("demolin8", figures=1), "Learnt")
    assert [now, before, bias] == approx([-1, 0.5, 0], abs=0.01)


def test_backprop(run):
    first = run("backprop", figures=2).split("Sample 2")[0]
    assert numbers(first, "output  ") == [0.6298]
    assert numbers(first, "output gradient") == [0.1177]
    assert numbers(first, "new hidden weights") == [0.4993, 0.5, 0.4993, 0.5]
    assert numbers(first, "new output weights") == [0.4875, 0.4875]
    assert numbers(first, "output with those") == [0.6267]


def test_early_stopping(run):
    out = run("early_stopping", figures=2)
    stopped, overfitted = numbers(out, "Stopped early"), numbers(out, "Trained on")
    assert "Validation stop" in out
    assert overfitted[0] < stopped[0]
    assert overfitted[1] > 2 * stopped[1]


def test_trainers(run):
    out = run("trainers", figures=1)
    errors = [numbers(out, f"{name} ")[1] for name in ("traingd", "traingdx", "trainscg", "trainlm")]
    assert errors == sorted(errors, reverse=True)


def test_perceptron(run):
    out = run("perceptron", figures=2)
    assert "0 of the 4 samples" in out
    assert "XOR: Maximum epoch reached" in out


def test_radial_basis(run):
    assert run("radial_basis", figures=2).count("Neurons:") == 2


def test_competitive(run):
    out = run("competitive", figures=4)
    assert all(words in out for words in ("Samples won", "After training", "Neurons that win"))


def test_hopfield(run):
    assert run("hopfield", figures=1).count("7 wrong pixels at the start, 0 at the end") == 3


def test_dynamic(run):
    assert numbers(run("dynamic", figures=2), "Closed loop")[0] < 1e-3


def perceptron_epochs(distance, is_normalised):
    """Rosenblatt's rule, written out, on the samples of demop4."""
    inputs = np.array([[-0.6, -0.4, 1], [-0.4, 0.6, 1], [0.4, -0.3, 1], [0.1, 0.9, 1], [-0.6, -0.8, 1]])
    inputs[-1, :2] *= distance
    targets, w, epochs = np.array([1, 1, 0, 0, 1]), np.zeros(3), 0
    while ((inputs @ w >= 0) != targets).any():
        for p, t in zip(inputs, targets, strict=True):
            # learnpn divides by sqrt(1 + |p|^2), and treats the bias as a weight of its own, whose input is 1.
            lengths = np.sqrt([p @ p, p @ p, 2]) if is_normalised else 1
            w += (t - int(p @ w >= 0)) * p / lengths
        epochs += 1
    return epochs


def test_demop1(run):
    assert numbers(run("demop1", figures=1), "After")[1:] == [0, 4]


def test_demop4(run):
    out = run("demop4", figures=1)
    near, far, farthest = (numbers(out, f"Fifth sample at {distance:3}:") for distance in (1, 100, 500))
    assert 30 * near[0] < 3 * far[0] < farthest[0] == perceptron_epochs(500, False)
    assert near[1] == far[1] == farthest[1] == 0


def test_demop5(run):
    out = run("demop5", figures=1)
    assert numbers(out, "learnpn:") == [perceptron_epochs(500, True), 0]
    assert numbers(out, "learnp:")[0] > 20 * numbers(out, "learnpn:")[0]


def test_demop6(run):
    out = run("demop6", figures=1)
    assert "Maximum epoch reached" in out
    assert numbers(out, "Fewest mistakes")[0] >= 1


def test_demorb1(run):
    neurons, on_samples, between = numbers(run("demorb1", figures=1), "Neurons")
    assert neurons < 10
    assert max(on_samples, between) < 1e-3


def test_demorb3(run):
    neurons, on_samples, between = numbers(run("demorb3", figures=1), "Neurons")
    assert neurons > 15
    assert on_samples < 1e-3 < 0.05 < between


@pytest.mark.filterwarnings("always")
def test_demorb4(run):
    out = run("demorb4", figures=1, warning="newrb: the problem is rank deficient")
    neurons, on_samples, _ = numbers(out, "Neurons")
    assert neurons == 21
    assert on_samples > 0.05
    assert numbers(out, "Largest output weight")[0] > 1e6


def test_demogrn1(run):
    out = run("demogrn1", figures=1)
    narrow, fitting, wide = (numbers(out, f"Spread {spread}:") for spread in (0.03, 0.4, 3))
    assert narrow[0] < fitting[0] < wide[0]
    assert 3 * fitting[1] < min(narrow[1], wide[1])


def test_demopnn1(run):
    out = run("demopnn1", figures=1)
    assert "9 of 9" in out
    assert re.findall(r"given class (\d)", out) == ["1", "2", "3"]


def test_democ1(run):
    out = run("democ1", figures=1)
    assert numbers(out, "Samples won") == [20] * 5
    assert numbers(out, "Farthest")[0] < 0.07  # a cluster's standard deviation


def test_demosm1(run):
    assert numbers(run("demosm1", figures=1), "Winners") in ([*range(1, 11)], [*range(10, 0, -1)])


def test_demosm2(run):
    out = run("demosm2", figures=2)
    assert numbers(out, "Neurons that win") == [30, 30]
    # In a square of area A, a point lies 0.383 sqrt(A) from the centre on average.
    assert numbers(out, "Mean distance") == approx([0.383 / np.sqrt(30)], rel=0.15)
    assert numbers(out, "Inputs whose")[0] > 95


def test_demolvq1(run):
    out = run("demolvq1", figures=1)
    assert numbers(out, "Before training") + numbers(out, "After training") == [50, 100]


def ends(out, heading):
    """How many paths end in a stored state, and in each other state."""
    block = re.search(rf"^{heading}.*:\n((?:  .*\n)+)", out, re.MULTILINE)[1]
    found = re.findall(r"(\d+) end at \[(.*)\], which is (NOT )?stored", block)
    others = {tuple(map(float, state.split())): int(count) for count, state, is_other in found if is_other}
    return sum(int(count) for count, _, is_other in found if not is_other), others


def test_demohop1(run):
    out = run("demohop1", figures=1)
    assert (ends(out, "Started at the"), ends(out, "Started at random")) == ((2, {}), (20, {}))


def test_demohop2(run):
    out = run("demohop2", figures=1)
    assert (ends(out, "Started on"), ends(out, "Nudged")) == ((0, {(0, 0): 4}), (4, {}))


def test_demohop3(run):
    out = run("demohop3", figures=1)
    assert (ends(out, "Started at random"), ends(out, "Started on")) == ((16, {}), (0, {(0, 1, 0): 3}))


def test_demohop4(run):
    out = run("demohop4", figures=1)
    stored, spurious = ends(out, "Started at random")
    assert 100 < stored < 200
    assert numbers(out, "Nudged") == [sum(spurious.values())] * 2


def test_applin1(run):
    out = run("applin1", figures=1)
    # A wave of frequency w obeys x(t) - 2 cos(w) x(t-1) + x(t-2) = 0, and a sum obeys the product of those.
    recurrence = np.convolve(*([1, -2 * np.cos(2 * np.pi * hertz / 40), 1] for hertz in (1, 7)))
    assert numbers(out, "Weights of 4 taps") == approx(-recurrence[1:], abs=1e-3)
    assert numbers(out, "4 taps")[0] == 0 < 0.1 < numbers(out, "2 taps")[0]


def test_applin2(run):
    out = run("applin2", figures=1)
    before, just_after, at_the_end = numbers(out, "Adapts")
    assert max(before, at_the_end) < 0.01 < 0.1 < just_after
    assert numbers(out, "Stops at 6")[-1] > 0.3


def test_applin3(run):
    out = run("applin3", figures=1)
    assert numbers(out, "Weights") == approx([0.8, -0.5, 0.3], abs=0.01)
    assert numbers(out, "On a new signal")[0] < 0.02


def test_applin4(run):
    out = run("applin4", figures=1)
    designed, adaptive = numbers(out, "Designed"), numbers(out, "Adaptive")
    assert designed[0] == 0 < 5 * adaptive[1] < designed[1] < designed[2]
    assert numbers(out, "Final weights")[:2] == approx([-0.4, -0.5], abs=0.01)


def test_appelm1(run):
    out = run("appelm1", figures=1)
    assert 1.5 * numbers(out, "Elman")[0] < numbers(out, "No memory")[0]


def test_appcr1(run):
    out = run("appcr1", figures=2)
    clean, noisy = numbers(out, "Clean"), numbers(out, "Noisy")
    assert clean[0] == noisy[0] == 0
    assert sum(noisy) < 0.8 * sum(clean)
