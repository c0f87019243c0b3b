"""Users' own transfer and performance functions, in Python and in each convention for ``.m`` files."""

import pickle
from pathlib import Path

import numpy as np
import pytest

from nntoolbox import *
from nntoolbox.cli import main
from nntoolbox.core.errors import ToolboxError
from nntoolbox.translator import run

X = np.linspace(-1, 1, 9)[None]
T = X**2
QUERIES = "if ischar(n), switch n, case 'output', a = [0 1]; case 'active', a = [-4 4]; {} otherwise, error('no'); end"
VALUE = "else, a = 1 ./ (1 + exp(-{}n)); end"
# Each is logsig.
TRANSFERS = {
    "version 4": {
        "own.m": "function a = own(n)\n" + QUERIES.format("case 'deriv', a = 'down';") + "\n" + VALUE.format(""),
        "down.m": "function d = down(n, a)\nd = a .* (1 - a);",
    },
    "version 6": {
        "own.m": "function a = own(n, m, y, fp)\n"
        + QUERIES.format("case 'dn', a = y .* (1 - y); case 'fpdefaults', a = struct('k', 1);")
        + "\n"
        + VALUE.format("m.k * ")
    },
    "version 8": {
        "+own/apply.m": "function a = apply(n, param)\na = squash(param.k * n);",
        "squash.m": "function a = squash(n)\na = 1 ./ (1 + exp(-n));",
        "+own/da_dn.m": "function d = da_dn(n, a, param)\n"
        "for q = 1:size(n, 2), d{q} = diag(a(:,q) .* (1 - a(:,q))); end",
        "+own/outputRange.m": "function r = outputRange\nr = [0 1];",
        "+own/activeInputRange.m": "function r = activeInputRange()\nr = [-4 4];",
        "+own/parameterInfo.m": "function p = parameterInfo\np = nnetParamInfo('k', 'Slope', 'nntype.num', 1, '');",
    },
}
# Each is msereg, at a ratio of 1 for version 8.
MIXTURE = "pp.ratio * mean(e{1}(:) .^ 2) + (1 - pp.ratio) * mean(x .^ 2)"
PERFORMANCES = {
    "version 4": {
        "own.m": "function p = own(e, x, pp)\nif strcmp(e, 'deriv'), p = 'down';\n"
        f"elseif strcmp(e, 'pdefaults'), p.ratio = 0.9; else, p = {MIXTURE}; end",
        "down.m": "function d = down(code, e, x, perf, pp)\n"
        "if code == 'e', d = {2 * pp.ratio * e{1} / numel(e{1})}; else, d = 2 * (1 - pp.ratio) * x / numel(x); end",
    },
    "version 6": {
        "own.m": "function p = own(e, y, x, pp, perf, fp)\nif strcmp(e, 'pdefaults'), p.ratio = 0.9;\n"
        "elseif strcmp(e, 'dy'), p = {2 * fp.ratio * y{1} / numel(y{1})};\n"
        f"elseif strcmp(e, 'dx'), p = -2 * (1 - fp.ratio) * pp / numel(pp); else, p = {MIXTURE}; end"
    },
    "version 8": {
        "+own/apply.m": "function p = apply(t, y, e, param)\np = (t - y) .^ 2;",
        "+own/backprop.m": "function d = backprop(t, y, e, param)\nd = -2 * e;",
        "+own/normalize.m": "function flag = normalize\nflag = true;",
    },
}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text + "\n")


def trained(transfer="logsig", trainFcn="trainscg", performFcn="mse"):
    rng(0)
    net = newff(X, T, 3, [transfer], trainFcn, [], performFcn)
    net.trainParam.epochs = 3
    return train(net, X, T)


@pytest.mark.parametrize("convention", TRANSFERS)
def test_a_transfer_file_trains_as_the_function_that_it_restates(convention):
    write(TRANSFERS[convention])
    for trainFcn in "trainlm", "trainscg":
        net = trained("own", trainFcn)
        np.testing.assert_allclose(getwb(net), getwb(trained("logsig", trainFcn)), rtol=1e-6)
    save("net.mat", net=net)
    for copy in load("net.mat")["net"], pickle.loads(pickle.dumps(net)):
        np.testing.assert_array_equal(copy(X), net(X))


@pytest.mark.parametrize("convention", PERFORMANCES)
def test_a_performance_file_trains_as_the_function_that_it_restates(convention):
    write(PERFORMANCES[convention])
    net, expected = (trained(performFcn=name) for name in ("own", "mse" if convention == "version 8" else "msereg"))
    np.testing.assert_allclose(getwb(net), getwb(expected), rtol=1e-6)
    save("net.mat", net=net)
    assert perform(load("net.mat")["net"], T, net(X)) == pytest.approx(perform(expected, T, expected(X)))


@pytest.mark.evidence("method", "performance_function")
def test_a_performance_function_in_python():
    absolute = performance_function("absolute", lambda t, y: np.abs(y - t), lambda t, y: np.sign(y - t), mean=False)
    net = trained(performFcn=absolute)
    np.testing.assert_allclose(getwb(net), getwb(trained(performFcn="sae")))
    with pytest.raises(ToolboxError, match="your own performance function absolute"):
        save("net.mat", net=net)


@pytest.mark.parametrize("in_python", [True, False])
def test_normalisation_scales_the_errors_that_go_into_a_loss(in_python):
    write(PERFORMANCES["version 8"])
    squares = performance_function("squares", lambda t, y: (y - t) ** 2, lambda t, y: 2 * (y - t))
    net = newff(X, 5 * T, 2)
    net.performFcn = squares if in_python else "own"
    net.performParam.normalization = "standard"
    assert perform(net, 5 * T, net(X)) == pytest.approx(np.mean((0.4 * (5 * T - net(X))) ** 2))
    gradient, net.performFcn = defaultderiv("dperf_dwb", net, X, 5 * T), "msne"
    np.testing.assert_allclose(gradient, defaultderiv("dperf_dwb", net, X, 5 * T))


def test_training_ignores_a_parameter_that_perform_ignores():
    net = newff(X, 5 * T, 2, [], "trainscg", [], "msereg")
    net.divideFcn, net.trainParam.epochs, net.performParam.normalization = "", 1, "standard"
    with pytest.warns(UserWarning, match="msereg does not use net.performParam.normalization"):
        _, tr = train(net, X, 5 * T)
    assert tr.perf[0] == pytest.approx(0.9 * np.mean((5 * T - net(X)) ** 2) + 0.1 * np.mean(getwb(net) ** 2))


def test_a_loss_sees_the_exact_targets_and_leaves_out_unknown_ones():
    net, t = newlin([[0, 1]], 2), np.array([[0.1, np.nan, 0.3], [0.3, 0.1, 0.1]])
    net.b[0] = [[-0.7], [7.7]]
    net.performFcn = performance_function("tenths", lambda t, y: t == 0.1, lambda t, y: (t == 0.1) / t)
    assert perform(net, t, net([1, 2, 3])) == pytest.approx(3 / 5)
    np.testing.assert_allclose(defaultderiv("dperf_dwb", net, [1, 2, 3], t)[:2].T, [[10 / 5, 20 / 5]])


def test_a_file_may_name_one_of_the_toolboxs_derivatives():
    write({"own.m": TRANSFERS["version 4"]["own.m"].replace("down", "dlogsig")})
    write({"cost.m": PERFORMANCES["version 4"]["own.m"].replace("down", "dmsereg").replace("own", "cost")})
    np.testing.assert_allclose(getwb(trained("own", performFcn="cost")), getwb(trained(performFcn="msereg")), rtol=1e-6)


def test_a_transfer_file_that_takes_a_bias_is_given_none():
    files = TRANSFERS["version 4"]
    write(
        files | {"own.m": files["own.m"].replace("own(n)", "own(n, b)\nif nargin == 2 && ~ischar(n), n = n + b; end")}
    )
    np.testing.assert_allclose(getwb(trained("own")), getwb(trained("logsig")), rtol=1e-6)


@pytest.mark.parametrize("convention", TRANSFERS)
def test_loading_showing_and_exporting_run_no_file(convention, capsys):
    write(
        TRANSFERS[convention]
        | {name.replace("own", "cost"): x.replace("own", "cost") for name, x in PERFORMANCES[convention].items()}
    )
    save("net.mat", net=trained("own", performFcn="cost"))
    for file in Path().rglob("*.m"):
        file.write_text(f"function a = {file.stem}(varargin)\nfclose(fopen('ran.txt', 'w')); a = [0 1];\n")
    assert load("net.mat")["net"].layers[0].transferFcn == "own"
    assert load("net.mat")["net"]._repr_html_()
    write({"reader.m": "load net; net"})
    run("reader.m")
    assert not main(["show", "net.mat"])
    assert main(["export", "net.mat", "-o", "model.c"])
    assert "own is not a formula that can be exported" in capsys.readouterr().err
    assert not list(Path().rglob("ran.txt"))


@pytest.mark.evidence("method", "nnetParamInfo")
def test_a_package_describes_its_parameters():
    write({
        "+own/apply.m": "function p = apply(t, y, e, param)\np = param.cost * abs(e) .^ param.power;",
        "+own/parameterInfo.m": "function p = parameterInfo\n"
        "p = [nnetParamInfo('cost', 'Cost', 'nntype.num', 5, ''), nnetParamInfo('power', 'Power', 'nntype.num', 3)];",
    })  # fmt: skip
    net = newlin([[0, 1]], 1)
    net.performFcn = "own"
    assert vars(net.performParam) == {"cost": 5, "power": 3}
    assert perform(net, [2], [0]) == 5 * 2**3


@pytest.mark.parametrize("convention", ["version 6", "version 8"])
def test_a_transfer_file_gets_its_layers_parameters(convention):
    write(TRANSFERS[convention])
    write({"lab.m": """
net = newlin([0 1], 1); net.IW{1} = 1; net.layers{1}.transferFcn = 'own';
before = net; y = [net(1), net.layers{1}.transferParam.k];
net.layers{1}.transferParam.k = 3;
save net net; saved = load('net');
y = [y, net(1), before(1), saved.net(1)];
"""})  # fmt: skip
    np.testing.assert_allclose(run("lab.m")["y"], [[logsig(1), 1, logsig(3), logsig(1), logsig(3)]])


def test_a_file_that_is_only_a_formula_is_told_what_it_lacks():
    write({"own.m": "function a = own(n)\na = n .^ 2;"})
    with pytest.raises(ToolboxError, match=r"own\('(output|active)'\) must give a range"):
        trained("own")


def test_scripts_see_a_network_as_a_struct():
    write({"lab.m": """
net = configure(feedforwardnet(2), [1 2 3], [1 4 9]);
s = struct(net); names = fieldnames(net); kept = struct('net', net);
same = isequal(s.IW{1}, net.IW{1}, kept.net.IW{1}) && isstruct(s.layers{1}) && any(strcmp(names, 'trainFcn'));
notes = {net.userdata.note, net.layers{1}.userdata.note};
[flag, ins, outs] = isconfigured(unconfigure(net, 'outputs', 1));
picked = [getsamples([5 6 7], [3 1]), getsamples([5 6 7], [true true true])];
"""})  # fmt: skip
    found = run("lab.m")
    assert (found["same"], found["flag"], found["ins"], found["outs"]) == (True, False, True, False)
    assert list(found["notes"]) == [f"Put your custom {part} information here." for part in ("network", "layer")]
    assert found["picked"].tolist() == [[7, 5, 5, 6, 7]]
