import errno
import os
import runpy
import subprocess
import sys

import pytest

from nntoolbox import release
from nntoolbox.cli import main

# The last example of the textbook's chapter on linear networks, which ends at w = -0.22893, b = 0.70519.
LAB = """P = [1 –1.2]; % Входы линейной сети
T = [0.5, 1];\xa0% Целевые значения для обучения
net = newlin([–2,2], 1, [0], 0.40*maxlinlr(P,’bias’));
ES = errsurf(P, T, –1:0.2:1, –1:0.2:1, 'purelin');
surfc(–1:0.2:1, –1:0.2:1, ES) % Поверхность ошибки
>> net.IW{1} = 1; net.b{1} = –1;
net.trainParam.goal = 0.001; net.trainParam.epochs = 1;
for i = 2:50,
  [net, tr] = train(net,P,T); x(i) = net.IW{1}; y(i) = net.b{1};
end
clf, plot(x, y, '–*')
fprintf('%.5f %.5f\\n', x(end), y(end))
"""


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "lab 1.m"


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_pasted_code_keeps_its_comments_in_any_encoding(lab, capsys, encoding):
    lab.write_bytes(LAB.replace("\n", "\r\n").encode(encoding))
    assert main(["port", "--literal", lab.name, "-o", "-"]) == 0
    assert "# Целевые значения для обучения" in capsys.readouterr().out


def test_run_gives_the_book_s_numbers_and_saves_erased_figures(lab, capsys):
    lab.write_bytes(LAB.encode("cp1251"))
    assert main(["run", lab.name, "--figures", "out"]) == 0
    assert capsys.readouterr().out == "-0.22893 0.70519\n"
    saved = sorted(path.name for path in (lab.parent / "out").iterdir())
    assert saved == [f"lab 1-{name}.png" for name in ("1", "2", "plotperform", "plottrainstate")]


def test_a_port_runs_alone_under_its_release(lab, capsys):
    lab.write_text("fprintf('%.4f', rand)")
    assert main(["port", "--literal", lab.name, "--release", "R13"]) == 0
    with release():
        runpy.run_path("lab 1.py")
    assert capsys.readouterr().out.endswith("0.9501")


def test_port_overwrites_only_when_forced(lab, capsys):
    lab.write_text("x = 1;")
    lab.with_suffix(".py").write_text("mine")
    assert main(["port", "--literal", lab.name]) == 1
    assert main(["port", "--literal", lab.name, "-o", lab.name, "--force"]) == 1
    assert (lab.with_suffix(".py").read_text(), lab.read_text()) == ("mine", "x = 1;")
    assert main(["port", "--literal", lab.name, "--force"]) == 0
    assert "x = 1" in lab.with_suffix(".py").read_text()


def test_port_does_a_folder_and_lists_the_problems(lab, capsys):
    (lab.parent / "a.m").write_text("x = b(1);\ny = nntool;")
    (lab.parent / "b.m").write_text("function y = b(x)\ny = x;")
    assert main(["port", "--literal", ".", "-o", "ported"]) == 1
    assert capsys.readouterr().err.startswith("a.m:2:5: nntool opens a window")
    assert runpy.run_path("ported/b.py")["b"](3) == 3


def test_an_error_is_one_line_unless_the_traceback_is_asked_for(lab, capsys):
    lab.write_text("x = 1;\ny = x(2);")
    assert main(["run", lab.name]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert main(["run", lab.name, "--traceback"]) == 1
    assert "Traceback" in capsys.readouterr().err


def test_a_function_file_is_called(lab, capsys):
    lab.write_text("function y = anything\ny = 2;")
    assert main(["run", lab.name]) == 0
    assert capsys.readouterr().out.split() == ["ans", "=", "2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["none.m"], "no file"),
        (["."], "folder"),
        (["lab 1", "--encoding", "x"], "encoding"),
        (["lab 1", "--release", "x"], "R12"),
    ],
)
def test_bad_arguments_are_named(lab, capsys, arguments, message):
    lab.write_text("x = 1;")
    assert main(["run", *arguments]) == 1
    assert message in capsys.readouterr().err


def test_a_ported_folder_hides_no_python_module(lab):
    for name in ("random", "numpy", "mine"):
        (lab.parent / f"{name}.m").write_text("x = 1;")
    assert main(["port", "--literal", "."]) == 0
    assert sorted(path.name for path in lab.parent.glob("*.py")) == ["mine.py", "numpy_.py", "random_.py"]


def test_a_port_that_cannot_be_written_leaves_the_old_one(lab, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    lab.write_text("x = 1;")
    lab.with_suffix(".py").write_text("mine")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert main(["port", "--literal", lab.name, "--force"]) == 1
    assert lab.with_suffix(".py").read_text() == "mine"


@pytest.mark.parametrize(
    "command",
    [["-m", "nntoolbox", "run", "日.m"], ["-m", "nntoolbox", "port", "--literal", "日.m", "-o", "-"], ["日.py"]],
)
def test_a_console_s_code_page_crashes_nothing(lab, command):
    (lab.parent / "日.m").write_text("c = {'日', 1:9}\nfprintf('日\\n'); disp('日')", encoding="utf-8")
    assert main(["port", "--literal", "日.m"]) == 0
    done = subprocess.run(
        [sys.executable, *command], env={**os.environ, "PYTHONIOENCODING": "cp866"}, capture_output=True
    )
    assert done.returncode == 0, done.stderr


def test_a_reader_that_stops_early_is_no_error_of_the_script(lab):
    lab.write_text("for k = 1:1e6, disp(k), end")
    command = [sys.executable, "-m", "nntoolbox", "run", lab.name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
