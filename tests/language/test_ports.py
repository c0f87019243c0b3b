"""How ports read, and how they call the toolbox."""

import numpy as np
import pytest

from nntoolbox import Struct, newlin, save
from nntoolbox.core.declarations import script_names
from nntoolbox.matlab.language.absent import known_reason
from nntoolbox.translator import RunError, port, translate


def body(source):
    lines = translate(source).source.splitlines()[1:]
    return [line for line in lines if line and not line.startswith(("import ", "from "))]


def test_a_lab_reads_as_plain_python():
    source = (
        "P = [1 -1.2];  % inputs\nT = [0.5 1];\n\nnet = newlin([-2 2], 1, [0], 0.4*maxlinlr(P,'bias'));\n"
        "net.IW{1,1} = 1;\nfor i = 2:50\n    [net, tr] = train(net, P, T);\nend\nplot(P, sim(net,P), 'r*'), hold on\n"
    )
    assert translate(source, "lab.m").source.splitlines() == [
        '"""Ported from lab.m."""',
        "",
        "import matplotlib.pyplot as plt",
        "import numpy as np",
        "",
        "from nntoolbox import maxlinlr, newlin, rng, sim, train",
        "from nntoolbox.matlab import hold, plot",
        "",
        "rng(0)  # as a new MATLAB starts",
        "P = np.array([[1, -1.2]])  # inputs",
        "T = np.array([[0.5, 1]])",
        "",
        'net = newlin([-2, 2], 1, [0], 0.4 * maxlinlr(P, "bias"))',
        "net.IW[0, 0] = 1",
        "for i in range(2, 51):",
        "    net, tr = train(net, P, T)",
        'plot(P, sim(net, P), "r*")',
        'hold("on")',
        "",
        "plt.show()",
    ]


@pytest.mark.parametrize(
    ("source", "last_line"),
    [
        ("A = rand(3,4); b = A(2,end);", "b = A[1, -1]"),
        ("A = rand(3,4); b = A(:,2);", "b = A[:, [1]]"),
        ("A = rand(3,4); b = A(:,2:end-1);", "b = A[:, 1:-1]"),
        ("A = rand(3,4); b = A(:,2:9);", 'b = index(A, ":", span(2, 9))'),
        ("f = @(z) 1 ./ (1 + exp(-z)); y = f([1 2]) + 1;", "y = f(np.array([[1, 2]], float)) + 1"),
        ("A = rand(3,4); b = A * A';", "b = A @ A.T"),
        ("A = imread('a.png'); b = A + 1;", "b = plus(A, 1)"),
        ("x = zeros(1,3); for k = 1:3, x(k) = k^2; end", "    x[0, k - 1] = k**2"),
        ("x = zeros(1,3); for k = 1:4, x(k) = k; end", "    x = assign(x, k, value=k)"),
        ("a = [1 2]; a(1) = 0; b = a;", "b = a.copy()"),
        ("a = [1 2]; b = a;", "b = a"),
        ("lambda = 2", 'display(lambda_, "lambda")'),
        ("net = feedforwardnet(3); net.layers{2}.transferFcn = 'logsig';", 'net.layers[1].transferFcn = "logsig"'),
        ("[y, ps] = mapminmax([1 2 3]);", "y, ps = mapminmax([[1, 2, 3]])"),
        ("y = mapminmax([1 2 3]);", "y = mapminmax([[1, 2, 3]], nargout=1)"),
        ("net = newp([0 1], 1); [net, y, e] = adapt(net, {1}, {0});", "net, y, e = adapt(net, Cell([1]), Cell([0]))"),
        ("function y = f(x)\ny = x + 1;", "    return y"),
        ("function f(a)\nclose all\nclear x\nx = 1;", "    x = 1"),
        ("c = {[1;1][1;-1]};", "c = Cell([[[1], [1]], [[1], [-1]]])"),
        ("%% Part two\n", "# %% Part two"),
    ],
)
def test_proven_code_is_plain_and_the_rest_calls_a_function(source, last_line):
    assert body(source)[-1] == last_line


def test_comments_stay_with_their_function():
    lines = body("function f(x)\n% Help.\ng(x)\n\n% About g.\nfunction g(x)\nx = 1;")
    assert lines == ["def script(x):", "    # Help.", "    g(x)", "# About g.", "def g(x):", "    x = 1"]


def test_every_problem_is_listed_with_its_place():
    made = translate("x = fitrgp(1, 2);\ny = (1;\n  nntool\n[a, b] = engine_dataset;\n!del a\nz = sinn(1);", "lab.m")
    expected = ["Statistics", "Syntax error", "window", "data sets", "system command", "Did you mean 'sin"]
    assert [str(problem.place) for problem in made.problems] == [
        f"lab.m:{place}" for place in ("1:5", "2:7", "3:3", "4:10", "5:1", "6:5")
    ]
    assert all(part in problem.message for part, problem in zip(expected, made.problems, strict=True))


def test_a_function_that_is_never_reached_does_not_stop_a_run(run_files):
    assert run_files("if false, fitrgp(1, 2); end, x = 1;") == {"x": 1}


def test_sample_indices_count_from_one_in_scripts(run_files):
    found = run_files(
        "net = feedforwardnet(1); net.divideFcn = 'divideind'; net.trainParam.epochs = 1;\n"
        "net.divideParam.trainInd = 1:3; net.divideParam.valind = 4; net.divideParam.testInd = [5 6];\n"
        "P = 10:10:60; [net, tr] = train(net, P, P); test = P(tr.testInd); back = net.divideParam.trainInd;\n"
        "[a, b, c] = divideblock(4, 0.5, 0.25, 0.25); y = removerows([1; 2; 3], 'ind', 1);\n"
        "s.testInd = 1; own = s.testInd;"
    )
    assert found["tr"].testInd.tolist() == [4, 5]
    assert [found[name].tolist() for name in ("test", "back", "a", "y")] == [
        [[50, 60]],
        [[1, 2, 3]],
        [[1, 2]],
        [[2], [3]],
    ]
    assert (found["b"], found["c"], found["own"]) == (3, 4, 1)


def test_layers_and_inputs_count_from_one_in_scripts(run_files):
    found = run_files(
        "net = newff([0 1], [2 1]); other = initnw(net, 2);\n"
        "two = network(2, 1, 1, [1 1], 0, 1); two = configure(two, 'inputs', rand(3, 4), 2);"
    )
    assert np.array_equal(found["net"].IW[0], found["other"].IW[0])
    assert not np.array_equal(found["net"].LW[1, 0], found["other"].LW[1, 0])
    assert [port.size for port in found["two"].inputs] == [0, 3]


def test_networks_are_values(run_files):
    found = run_files(
        "a = newlin([0 1; 0 1], 1); b = a; w = a.IW{1}; p = a.trainParam; c = {a};\n"
        "a.IW{1,1}(2) = 5; a.trainParam.epochs = 7; c{1}.b{1} = 3; d = changed(b);\n"
        "function net = changed(net), net.b{1} = 9; end"
    )
    assert found["a"].IW[0].tolist() == [[0, 5]]
    assert found["b"].IW[0].tolist() == found["w"].tolist() == [[0, 0]]
    assert found["p"].epochs != 7
    assert [net.b[0].item() for net in (found["a"], found["b"], found["c"][0], found["d"])] == [0, 0, 3, 9]


def test_parentheses_take_a_cell_out_of_a_network_s_cells(run_files):
    assert run_files("net = newlin([0 1], 1); net.b{1} = 4; b = cell2mat(net.b(1));")["b"] == 4


def test_a_nearly_singular_system_warns(run_files):
    with pytest.warns(UserWarning, match="close to singular"):
        run_files(r"x = hilb(14) \ ones(14, 1);")


def test_a_colon_sets_every_part_of_a_network(run_files):
    net = run_files("net = newff([0 1], [2 1]); net.layers{:}.transferFcn = 'logsig';")["net"]
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "logsig"]


def test_functions_that_always_return_a_tuple_give_what_is_asked(run_files):
    found = run_files("m = postreg([2 4 6], [1 2 3], 'hide'); [m2, b] = postreg([3 5 7], [1 2 3], 'hide');")
    assert np.allclose([np.ravel(found[name])[0] for name in ("m", "m2", "b")], [2, 2, 1])


def test_files_beside_the_script_are_called(run_files):
    found = run_files(
        "k = 2; setup; y = twice(x); z = TWICE(1);",
        setup="x = k + 1;\nif x > 0, return, end\nx = 0;",
        twice="function y = other_name(x)\ny = helper(x);\nfunction y = helper(x)\ny = 2 * x;",
    )
    assert found == {"k": 2, "x": 3, "y": 6, "z": 2}


def test_a_script_may_have_a_toolbox_function_s_name(run_files):
    found = run_files("net = newlin([0 1], 1); net = train(net, [0 1], [0 1]);", "newlin", train="x = 1;")
    assert found["net"].IW[0].item() > 0


def test_the_toolbox_wins_on_a_network_and_a_file_on_anything_else(run_files):
    script = "c = {newlin([0 1], 1), 4}; a = sim(c{1}, 1); b = sim(c{2}, 1); d = sim(2, 3);"
    found = run_files(script, sim="function y = sim(a, b)\ny = a + b;")
    assert (found["a"].item(), found["b"], found["d"]) == (0, 5, 5)


def test_loaded_variables_hide_functions(run_files, tmp_path):
    save(tmp_path / "data.mat", input=np.array([[5.0, 6]]), index=2.0, net=newlin([0, 1], 1), s=Struct(a=1.0))
    found = run_files("load data\nx = input(index) + s.a; net.b{1} = 2; y = net(1); z = inner();",
                      inner="function z = inner\nload data\nz = input(1);")  # fmt: skip
    assert (found["x"], found["y"].item(), found["z"]) == (7, 2, 5)


def test_a_file_that_is_named_at_run_time_may_hold_test_and_loss(run_files, tmp_path):
    save(tmp_path / "data.mat", test=np.array([[5.0, 6]]), loss=2.0)
    assert run_files("name = ['data' '.mat']; load(name); x = test(end) + loss;")["x"] == 8


def test_a_port_refuses_data_of_another_class_than_it_was_written_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("data.mat", A=np.array([[200.0, 100]]))
    (tmp_path / "lab.m").write_text("load data\nB = A + A;")
    source = port("lab.m").source
    assert "B = A + A" in source
    save("data.mat", A=np.array([[200, 100]], np.uint8))
    with pytest.raises(ValueError, match="Port it again"):
        exec(source, {})


def test_save_clear_and_load_restore_variables(run_files):
    assert run_files("a = 1; b = 2; save kept a; clear all; load kept; c = a + 1;") == {"a": 1, "c": 2}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = [1 2];\ny = x(3);", r"^lab.m:2:1: Index exceeds.* is 3.*In: y = x\(3\);$"),
        ("A = ones(2,3);\nfor k = 1:2, B = A * A; end", "^lab.m:2:14: Inner matrix dimensions"),
        ("a = [1 2] + [1 2 3];", "must agree, got 1 x 2 and 1 x 3"),
        ("x = zeros(1,2); net = newp([0 1; 0 1], 1); x(1) = net.IW{1};", "dimension mismatch"),
        ("weights = 1; y = wieghts;", "Undefined function or variable 'wieghts'. Did you mean 'weights'"),
        ("y = f(1);\nfunction y = f(x)\nerror('Bad %d', x);\nend", "^lab.m:3:1: Bad 1"),
        ("y = f(1);\nfunction y = f(x)\ny = f(x);\nend", "recursion"),
        ("disp(1)\nif true", "^lab.m:2:1: Syntax error: this if has no end"),
        ("if 1 != 2, end", "Write ~ for not"),
        ("if rand > 2, id = 1; end, x = id;", "Undefined function or variable 'id'"),
        ("load engine_dataset", "MathWorks's data sets"),
        ("x = zeros(1e6, 1e6);", "limit|large"),
    ],
)
def test_errors_name_the_line_and_the_cause(run_files, capsys, source, message):
    with pytest.raises(RunError, match=message):
        run_files(source)
    assert not capsys.readouterr().out


def test_a_fractional_range_is_rounded_as_a_subscript_but_not_as_an_argument(run_files):
    with pytest.warns(UserWarning, match="Integer operands"):
        found = run_files("x = 10:10:50; n = 1.7; a = x(n+1:end); c = {@(v) v}; b = c{1}(0.5:2);")
    assert (found["a"].tolist(), found["b"].tolist()) == ([[30, 40, 50]], [[0.5, 1.5]])


def test_one_target_takes_the_first_of_several_values(run_files):
    assert run_files("c = {5, 6}; x = c{:}; clear c") == {"x": 5}


def test_a_network_s_list_of_functions_grows(run_files):
    net = run_files("net = feedforwardnet(2); net.inputs{1}.processFcns{end+1} = 'mapstd';")["net"]
    assert list(net.inputs[0].processFcns)[-2:] == ["mapminmax", "mapstd"]


def test_text_in_double_quotes_is_one_string(run_files):
    found = run_files('s = "n = " + 2; n = length(s); both = ["a" "bc"]; last = both(end); same = last == "bc";')
    assert (found["s"], found["n"], found["both"].shape, found["same"]) == ("n = 2", 1, (1, 2), True)


def test_processing_functions_take_the_dotted_form(run_files):
    assert run_files("[y, ps] = mapminmax([0 10]); z = mapminmax.apply(5, ps);")["z"].item() == 0


def test_handles_in_an_array_have_properties(run_files):
    source = "h = plot([1 2; 3 4]); h(2).LineWidth = 3; w = h(2).LineWidth; fplot('x^2', [0 1]); close all"
    assert run_files(source)["w"] == 3


def test_no_function_that_exists_is_said_to_be_missing():
    assert not [name for name in script_names() if known_reason(name)]


def test_a_long_matrix_has_a_row_on_each_line():
    assert body("A = [" + "1 0 0 1; " * 8 + "];") == ["A = np.array([", *["    [1, 0, 0, 1],"] * 8, "], float)"]


def test_a_long_row_is_indented_once(run_files):
    source = "x = [" + "0.125 " * 20 + "];"
    first, *middle, last = body(source)
    assert (first, last, [line[:9] for line in middle]) == ("x = np.array([[", "]])", ["    0.125"] * 2)
    assert run_files(source)["x"].tolist() == [[0.125] * 20]


def test_a_format_has_python_s_new_lines():
    assert body(r"fprintf('%d\t%d\n', 1, 2); f = fopen('a', 'w'); fprintf(f, 'a\n');")[::2] == [
        r'fprintf("%d\t%d\n", 1, 2)',
        r'fprintf(f, "a\n")',
    ]


def test_only_a_format_s_escapes_are_read(run_files):
    found = run_files(r"a = sprintf('\\n\n%s', '\n'); f = '%s'; b = sprintf(f, '\t');")
    assert (found["a"], found["b"]) == ("\\n\n\\n", "\\t")


def test_the_iris_data_is_sliced_as_an_array():
    assert body("x = iris_dataset; a = x(2,:);")[-1] == "a = x[[1], :]"
