"""What a script shows of networks, variables and functions."""

import copy
import pickle
import re
import warnings
from pathlib import Path

import pytest

from nntoolbox import patternnet, train
from nntoolbox.core.declarations import TOOLBOX, find, script_names
from nntoolbox.matlab import disp, help
from nntoolbox.matlab.commands.respelling import NoSpelling, respelt
from nntoolbox.translator.evaluation import eval
from nntoolbox.translator.running import new_matlab

DISPLAYS = Path(__file__).with_name("displays.txt").read_text(encoding="utf-8").split("\n>> ")[1:]


@pytest.mark.parametrize("case", DISPLAYS, ids=lambda case: case.splitlines()[0][-30:])
def test_a_script_prints_what_matlab_printed(case, command):
    heading, *expected = case.splitlines()
    release, _, code = heading.partition(" ")
    Path("lab.m").write_text(code)
    printed = command("", "run", "lab.m", "--release", release).lines
    assert len(printed) == len(expected)
    for line, pattern in zip(printed, expected, strict=True):
        assert re.fullmatch(".*".join(map(re.escape, pattern.split("#"))), line), (line, pattern)


def test_connections_and_delays_are_written_out(command):
    lines = command("net = narxnet(1:2, 1:3, 4)\nnet.inputWeights{1,2}").lines
    assert {"      inputConnect: [1 1; 0 0]", "            delays: [1 2 3]"} <= {*lines}
    assert [line.strip() for line in lines if "Equivalent" in line] == ["output: Equivalent to outputs{2}"]


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_the_training_parameters_knows_its_function(copied, capsys):
    parameters = patternnet(2, "traincgp").trainParam
    parameters.epochs = 7
    disp(copied(parameters))
    assert re.search(r"(?s)for 'traincgp'.* epochs: 7\n", capsys.readouterr().out)


def test_whos_counts_bytes_and_gives_structs(command):
    lines = command(
        "global g; g = 1i; b = true(10, 3); n = int16(1:5); c = {1, 'ab'};\n"
        "w = whos; fprintf('%d ', w.bytes); disp([w.global]); whos g"
    ).lines
    assert lines[0].split() == ["30", str(2 * 104 + 8 + 4), "16", "10", "0", "0", "1", "0"]
    assert lines[-1].split() == ["g", "1x1", "16", "double", "global,", "complex"]


@pytest.mark.parametrize(
    "source",
    [
        "function y = f(x)\n%F Удваивает.\n% More.\n\n% Not this.\ny = 2*x;",
        "%F Удваивает.\r\n% More.\r\nfunction y = f(x)\r\n% Not this.\r\ny = 2*x;",
        "\nfunction y = f(x, ...\n  z)\n\n  %F Удваивает.\n  % More.\ny = 2*x; % Not this.",
        "%{\nF Удваивает.\n More.\n%}\nx = 1;",
    ],
)
def test_help_and_lookfor_read_a_users_comments(source, command):
    Path("f.m").write_bytes(source.encode())
    Path("lab.m").write_text("help f\nlookfor удваивает", encoding="utf-8")
    assert command("", "run", "lab.m").lines == ["  F Удваивает.", "   More.", "f - F Удваивает."]


def test_help_speaks_matlab():
    text = help("train", nargout=1)
    assert "[net, tr] = train(net, P, T)" in text
    assert "net = newlin([-2 2], 1, [0], 0.1);" in text
    assert not re.search(r'>>>|``|nargout|"|\bCell\b|\*options', text)
    assert "Undefined function or variable 'trian'" in help("trian", nargout=1)


def test_lookfor_finds_the_toolboxs_functions(command):
    assert "newp" in [line.split()[0] for line in command("lookfor PERCEPTRON").lines]
    assert command("lookfor xyzzy").lines == ["xyzzy not found."]


@pytest.mark.parametrize("code", ["x[0]", "f(x, lr=1)", "[1] + [2]", "np.tile(x, 2)", "a = max(x, nargout=2)"])
def test_what_would_mean_something_else_is_not_respelt(code):
    with pytest.raises(NoSpelling):
        respelt(code)


def test_the_examples_in_the_toolboxs_help_run_as_matlab(capsys):
    names = [name for name in sorted(script_names()) if find(name).namespace == TOOLBOX and not find(name).draws]
    examples = list(filter(None, (help(name, nargout=1).partition("  Example:\n")[2] for name in names)))
    assert len(examples) > 150
    for example in examples:
        with new_matlab() as matlab, warnings.catch_warnings(action="ignore"):
            eval(example, workspace=matlab.variables)


def test_python_prints_the_same_progress_lines_so_that_ports_agree(capsys):
    net = patternnet(2)
    net.trainParam.showCommandLine, net.trainParam.epochs = True, 1
    train(net, [0, 1], [0, 1])
    assert "Training Pattern Recognition Neural Network with TRAINSCG.\nEpoch 0/1" in capsys.readouterr().out


def test_help_tells_a_variable_from_an_unknown_name(command):
    assert command("net = perceptron;\nhelp net").lines == ["  net is a variable of class network."]
