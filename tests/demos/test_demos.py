"""Every demo runs without a screen, draws, and prints what its text claims."""

import re
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from nntoolbox.cli import main
from nntoolbox.cli.demo import demo_files
from nntoolbox.core.errors import ToolboxWarning


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [])

    def printed(name, *options, figures):
        assert main(["demo", name, *options]) == 0
        out, err = capsys.readouterr()
        assert f"Drew {figures} figure" in err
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


def test_demolin6(run):
    _, error = least_squares([[1, 2, 3], [4, 5, 6]], [0.5, 1, -1])
    with pytest.warns(ToolboxWarning, match="rank deficient"):
        out = run("demolin6", figures=1)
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
    out = run("perceptron", figures=1)
    assert "targets [0, 0, 0, 1], outputs [0, 0, 0, 1]" in out
    assert "XOR: Maximum epoch reached" in out


def test_radial_basis(run):
    out = run("radial_basis", figures=1)
    wide, narrow = numbers(out, "Spread 0.4"), numbers(out, "Spread 0.02")
    assert wide[0] < narrow[0]
    assert max(wide[1], narrow[1], wide[2]) <= 1e-3 < 0.1 < narrow[2]


def test_competitive(run):
    out = run("competitive", figures=4)
    assert numbers(out, "Samples won") == [30] * 4
    assert "LVQ puts 100%" in out


def test_hopfield(run):
    assert run("hopfield", figures=1).count("7 wrong pixels at the start, 0 at the end") == 3


def test_dynamic(run):
    assert numbers(run("dynamic", figures=2), "Closed loop")[0] < 1e-3
