"""The prompt, through a pipe and with keys sent to its editor."""

import re
import sys
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from nntoolbox import Struct, feedforwardnet
from nntoolbox.cli import main
from nntoolbox.cli.line_editor import LineEditor, Names
from nntoolbox.training.loop import TrainingLoop
from nntoolbox.translator.prompting import is_whole

CTRL_C, CTRL_D = "\x03", "\x04"


def words(transcript):
    return " ".join(transcript.lines).split()


@pytest.fixture
def keys(monkeypatch, tmp_path):
    """A terminal's keyboard."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        yield keyboard.send_text


@pytest.fixture
def terminal(keys, monkeypatch, capsys):
    """Type at a bare ``nntoolbox``, and get what it printed."""

    def run(typed):
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        monkeypatch.setattr("gc.freeze", lambda: None)
        keys(typed + CTRL_D)
        assert main([]) == 0
        printed, errors = capsys.readouterr()
        return printed.split("\n", 1)[1].split(), errors

    return run


def test_the_textbooks_lines_give_its_values(command):
    found = command(
        "P = [1 –1.2];% Вектор входов\nT= [0.5, 1];\nnet = newlin([–2,2],1,[0],0.40*maxlinlr(P,'bias'));\n"
        "net.IW{1}=1; net.b{1}= –1;\nnet.trainParam.goal = 0.001;\nnet.trainParam.epochs = 1;\n"
        "for i = 2:50,\n\n[net, tr] = train(net,P,T);\n\nend\nfprintf('%.5f ', net.IW{1}, net.b{1})"
    )
    assert (words(found), found.status) == (["-0.22893", "0.70519"], 0)


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        *(
            (text, True)
            for text in ("", "x = 'for'", "% if", "x(end)", "s.end = 1", "disp for", "end", "f(1,", "a = '")
        ),
        *((text, False) for text in ("if x(end)", "c = {1,", "x = [1 % ]", "%{\nend", "try, x, catch", "hold ...")),
        ("function f\nif 1\nend", False),
        ("while 1 % end\nswitch 2\ncase 2\nend\nend % done", True),
    ],
)
def test_a_statement_is_whole_when_nothing_is_left_open(text, whole):
    assert is_whole(text) == whole


def test_an_error_in_a_block_keeps_what_was_done(command):
    found = command("for k = 1:3\n  z(k) = k;\n  if k == 2, nosuch, end\nend\nx = 1 +\ndisp(z)\ndisp(lasterr)\nif 1")
    assert found.lines == ["     1     2", "Undefined function or variable 'nosuch'."]
    first, statement, second, third = found.errors.splitlines()
    assert (first, statement) == (f"Error in line 3: {found.lines[1]}", "  if k == 2, nosuch, end")
    assert second.startswith("Error: Syntax error")
    assert (third, found.status) == ("Error: Syntax error: this if has no end.", 1)


def test_a_pipes_statement_may_run_over_lines(command):
    assert words(command("x = [1 2\n3 4];\ny = 1 + ...\n2 + ...\n3;\n%{\nx = 0\n%}\ndisp(x(2) * y)")) == ["18"]


def test_an_error_in_an_earlier_handle_is_placed_at_its_call(command):
    errors = command("if 1\nf = @(x) x(2);\nend\nif 1\ny = 1;\nf(y)\nend").errors.splitlines()
    assert (errors[0][:15], errors[1]) == ("Error in line 3", "  f(y)")


def test_ans_is_the_last_result_and_a_copy(command):
    found = command("1 + 2;\nf = @() disp('x');\nf()\ndisp(ans)\ns.a = [1 2];\ns.a;\nans(1) = 9;\ndisp([s.a ans])")
    assert words(found) == ["x", "3", "1", "2", "9", "2"]


def test_an_earlier_struct_array_spreads_its_fields(command):
    assert words(command("s = struct('a', {1, 2});\nfprintf('%d ', s.a)\ndisp(max(s.a))")) == ["1", "2", "2"]


def test_files_are_read_again_and_errors_name_them(command):
    write = "f = fopen('g.m', 'w'); fprintf(f, 'function y = g(x)\\ny = {};'); fclose(f);\n"
    found = command(f"{write.format('x')}disp(g(1))\n{write.format('-x')}disp(g(1))\n{write.format('x(2)')}g(1)")
    assert words(found) == ["1", "-1"]
    assert found.errors.startswith("Error in g.m, line 2: Index exceeds")


def test_old_handles_follow_an_edit_and_persistent_variables_start_again(command):
    def written(name, body):
        return f"f = fopen('{name}.m', 'w'); fprintf(f, 'function y = {name}(x)\\n{body}'); fclose(f);\n"

    counting = "persistent n, if isempty(n), n = {}; end, n = n + 1; y = n;"
    found = command(
        f"{written('inner', 'y = 2;')}{written('outer', 'y = inner(x) * [1; 1];')}{written('g', counting.format(0))}"
        "c = {@outer, @(x) inner(x) * [1; 1], str2func('inner')}; h = @g;\ndisp([g(0) h(0) numel(c{1}(0))])\n"
        f"{written('inner', 'y = [3 4];')}{written('g', counting.format(10))}"
        "mkdir below, cd below\ndisp([h(0) h(0) c{1}(0) c{2}(0) c{3}(0) nargin(h)])"
    )
    assert (words(found), found.errors) == (["1", "2", "2", "11", "12", "7", "7", "3", "4", "1"], "")


def test_an_earlier_handle_shows_its_text_and_may_be_called_for_no_output(command):
    Path("g.m").write_text("function y = g(x)\ndisp(x)")
    found = command("f = @(x) x + 1; h = @g;\ndisp(f)\nh(5);\nls *.m")
    assert (words(found), found.errors) == (["@(x)x+1", "5", "g.m"], "")


def test_a_script_shares_the_variables_and_may_write_a_function(command):
    Path("lab.m").write_text("b = a + 1;\ngenFunction(newlind([0 1], [1 3]), 'made');\nc = made(b);\nreturn\nc = 0;")
    assert command("a = 1;\nlab\ndisp(round([b c]))").lines[-1].split() == ["2", "5"]


def test_typed_functions_and_global_variables_last(command):
    found = command(
        "function bump\nglobal n\nn = n + 1;\nend\nglobal n\nn = 1;\nbump\nfeval('bump')\nm = 2*n;\ndisp(m)"
    )
    assert (words(found), found.errors) == (["6"], "")
    Path("bump.m").write_text("")
    assert "would hide" in command("function bump\nend").errors


def test_input_reads_the_next_line_and_exit_gives_its_status(command):
    found = command("n = input('n? ');\n3 * 4\ndisp(n)\nexit(3)\ndisp never")
    assert (found.lines[-1], found.status) == ("    12", 3)


def test_keyboard_stops_among_a_functions_variables(command):
    Path("f.m").write_text("function y = f(x)\nk = 2;\nkeyboard\ny = k * x;")
    Path("lab.m").write_text("disp(f(3))")
    found = command("disp(x)\nnosuch\nk = 10;\ndbcont", "run", "lab.m")
    assert (words(found), found.status) == (["3", "30"], 0)
    assert words(command("", "run", "lab.m")) == ["6"]
    assert words(command("try, disp(f(1)), catch, disp caught, end\ndbquit\ndisp(7)")) == ["7"]


def test_a_demo_runs_by_name_and_figures_are_saved(command):
    found = command("x = 5; plot(1:2)\ndemolin1\ndisp(x)", "console", "--figures", "out")
    assert any("w = -0.22727" in line for line in found.lines)
    assert {"console-1.png", "console-2.png"} <= {path.name for path in Path("out").iterdir()}
    assert found.lines[-1] == "     5"


def test_each_typed_plot_is_saved_once(command, monkeypatch):
    monkeypatch.setattr("nntoolbox.drawing.figures.MAX_FRAMES", 1)
    monkeypatch.setattr("nntoolbox.drawing.figures.save_figure", lambda *_: None)
    typed = "subplot(121), plot(1)\nsubplot(122), plot(2)\nplot(3)\nplot(4)"
    assert re.fullmatch(r"Saved 3 figures in \S+\n", command(typed, "console", "--figures", "out").errors)


def test_the_editor_joins_a_block_and_remembers_it(keys):
    keys(f"for k = 1:2\r  x = k;\ry\rend\rdropped{CTRL_C}z = 1\r")
    editor = LineEditor()
    block = "for k = 1:2\n  x = k;\n  y\n  end"
    assert [editor.read(">> ", {}), editor.read(">> ", {})] == [block, "z = 1"]
    assert list(LineEditor()._session.history.load_history_strings()) == ["z = 1", block]


def test_the_prompt_starts_below_output_that_has_no_line_end(keys, monkeypatch):
    sent = []
    monkeypatch.setattr(DummyOutput, "write_raw", lambda _, text: sent.append(text))
    keys("\r")
    LineEditor().read(">> ", {})
    assert sent[0] == " " * DummyOutput().get_size().columns + "\r"


def test_ctrl_c_keeps_a_typed_trainings_best_network_but_stops_a_loop_or_script(terminal, monkeypatch):
    note = TrainingLoop._note

    def interrupted(self, number, *rest):
        note(self, number, *rest)
        if number == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(TrainingLoop, "_note", interrupted)
    Path("lab.m").write_text("net = train(net, 1, 2); k = 7;")
    printed, errors = terminal(
        "net = newlin([0 1], 1); [net, tr] = train(net, 1, 2);\rdisp(tr.stop), w = net.b{1};\r"
        "for k = 1:5, net = train(net, 1, 2); end\rlab\rdisp([k, w > 0, w == net.b{1}])\r"
    )
    assert printed == ["User", "stop.", "1", "1", "1"]
    assert errors.count("Interrupted.") == 2


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("y = feedf", ["feedforwardnet"]),
        ("my", ["my_script", "myvar"]),
        ("net.trainP", ["trainParam"]),
        ("net.iw", ["IW"]),
        ("x = net.layers{2}.transferF", ["transferFcn"]),
        ("net.trainParam.mu_", ["mu_dec", "mu_inc", "mu_max"]),
        ("myvar.", ["a"]),
        ("net.co", []),
        ("net.layers{9}.", []),
        ("rand.", []),
        ("load my", ["my_script.m"]),
    ],
)
def test_completion(typed, expected):
    Path("my_script.m").write_text("")
    names = Names()
    names.variables = {"net": feedforwardnet(2), "myvar": Struct(a=1)}
    assert [found.text for found in names.get_completions(Document(typed), CompleteEvent())] == expected
