"""Demos called by name from a script."""

import matplotlib.pyplot as plt
import pytest

from nntoolbox.core.declarations import script_names
from nntoolbox.matlab.commands.demos import demo_files
from nntoolbox.translator import run
from nntoolbox.translator.running import RunError


@pytest.fixture
def script(tmp_path):
    def ran(text, **options):
        (tmp_path / "lab.m").write_text(text)
        return run(tmp_path / "lab.m", **options)

    return ran


def test_the_classic_names_are_commands():
    classic = {name for name in demo_files() if name[-1].isdigit()}
    assert classic == {name for name in script_names() if name.startswith(("demo", "app")) and name[-1].isdigit()}
    assert "backprop" not in script_names()


def test_a_demo_leaves_the_script_as_it_was(script, capsys):
    found = script("P = 7; plot(1:3); hold on; demohop1; r = rand; plot(1:5); n = numel(get(gca, 'Children'));")
    assert found == {"P": 7, "r": pytest.approx(0.8147, abs=1e-4), "n": 1}  # a new MATLAB's first number
    assert [len(line.get_xdata()) for line in plt.figure(1).axes[0].lines] == [3]
    assert "Started at random" in capsys.readouterr().out


def test_a_demo_is_the_same_in_every_release(script, capsys):
    script("democ1")
    usual = capsys.readouterr().out
    script("demo democ1", release="R13")
    assert capsys.readouterr().out == usual


def test_demo_lists_them_and_names_the_nearest(script, capsys):
    with pytest.raises(RunError, match="no demo 'hopfeld'. Did you mean 'hopfield'"):
        script("demo\ndemo hopfeld")
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(demo_files())


def test_a_file_of_the_same_name_comes_first(script, tmp_path):
    (tmp_path / "demop1.m").write_text("mine = 1;")
    assert script("demop1") == {"mine": 1}
