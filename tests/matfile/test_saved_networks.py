"""Networks and training records through MAT-files."""

import argparse
import warnings
from contextlib import suppress

import numpy as np
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from network_families import FAMILIES, example
from test_mat_values import assert_identical

from nntoolbox import *
from nntoolbox.cli.show import add_commands
from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import FileFormatError, ToolboxError
from nntoolbox.matfile import elements, encoding
from nntoolbox.matfile.network_writer import network_fields
from nntoolbox.matfile.unreadable import Unreadable

HEADER = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lab.mat"


def behaviour(net, made):
    """All that a network does: its outputs, and the weights that further use leads to."""
    _, P, T, Pi, Ai = made
    rng(1)
    results = [sim(net, P, Pi, Ai), getwb(revert(net)), getwb(init(net)), net.layers[0].distances, repr(net)]
    with warnings.catch_warnings(action="ignore"):
        if net.trainFcn:
            trained, tr = train(net, P, T, Pi, Ai)
            results += [getwb(trained), tr.perf, tr.stop]
        if net.adaptFcn:
            results.append(getwb(adapt(net, P, T, Pi, Ai)))
    return results


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=4)
@given(seed=st.integers(1, 10**6), name=st.sampled_from(["default", "R13", "R2008b", "R2011b"]))
def test_every_family_behaves_identically_after_loading(path, family, seed, name):
    with release(name):
        made = example(family, seed)
    made.net.trainParam.epochs, made.net.trainParam.show = 2, np.nan
    save(path, net=made.net)
    expected = behaviour(made.net, made)
    for python_types in (True, False):
        assert_identical(behaviour(load(path, python_types=python_types)["net"], made), expected)
    assert network_fields(load(path)["net"], "") == network_fields(made.net, "")


def test_an_unconfigured_network_is_configured_as_it_would_have_been(path):
    _, P, T, _, _ = example("fitnet", 1)
    save(path, net=fitnet(3))
    weights = []
    for net in (fitnet(3), load(path)["net"]):
        rng(2)
        weights.append(getwb(configure(net, P, T)))
    assert_identical(*weights)


def test_a_loaded_loop_closes_and_opens(path):
    net = example("narxnet", 1).net
    save(path, open=net, closed=closeloop(net))
    saved = load(path)
    assert network_fields(closeloop(saved["open"]), "") == network_fields(closeloop(net), "")
    assert network_fields(openloop(saved["closed"]), "") == network_fields(openloop(closeloop(net)), "")


def test_a_large_map_is_saved_without_its_distances(path):
    net = newsom([[0, 1]], [100, 100])
    save(path, net=net)
    assert path.stat().st_size < 1e6
    assert np.array_equal(load(path)["net"].layers[0].positions, net.layers[0].positions)


def test_loading_draws_no_random_numbers(path):
    save(path, net=example("newsom", 1).net)
    rng(0)
    load(path)
    assert round(rand(), 4) == 0.8147


def test_the_layout_is_version_8_with_the_release_beside_it(path):
    with release("R13"):
        save(path, net=newff([[0, 1]], [2, 1]))
    raw = scipy.io.loadmat(path)["net"]
    assert raw.classname == "network"
    assert raw[0, 0]["version"].item() == "8"
    assert raw[0, 0]["LW"][1, 0].shape == (1, 2)
    assert load(path)["net"].version == 4


def test_a_training_record_counts_from_one_only_in_the_file(path):
    net, P, T, _, _ = example("feedforwardnet", 1)
    net.divideFcn, net.trainParam.epochs = "divideind", 3
    net.divideParam = {"trainInd": np.arange(9), "valInd": np.array([9, 10]), "testInd": np.array([11])}
    net, tr = train(net, P, T)
    save(path, results=Cell([Struct(net=net, tr=tr)]))
    assert_identical(load(path)["results"][0].tr, tr)
    raw = scipy.io.loadmat(path)["results"][0, 0][0, 0]
    assert raw["tr"][0, 0]["valInd"].tolist() == [[10, 11]]
    assert raw["net"][0, 0]["divideParam"][0, 0]["valInd"].tolist() == [[10, 11]]
    # Without our notes, as MATLAB would have saved it.
    path.write_bytes(HEADER + path.read_bytes()[128:])
    results = load(path)["results"][0]
    assert type(results.tr) is type(tr)
    assert results.tr.testInd.tolist() == results.tr.divideParam.testInd.tolist() == [11]
    assert results.net.divideParam.testInd.tolist() == [11]
    assert results.tr.perf[results.tr.best_epoch] == tr.best_perf


def write_as_matlab(path, change):
    """A network with its fields changed, beside a matrix, in a file without our additions."""
    fields = network_fields(example("newff of data", 1).net, "")
    change(fields)
    network = encoding._struct(fields, encoding.Location("net", "net"), "network")[0]
    path.write_bytes(HEADER + network + elements.numbers(np.eye(2), "P"))


def as_version_4(fields):
    for name in ("version", "name", "divideFcn", "divideParam", "gradientFcn", "plotFcns", "plotParams"):
        del fields[name]
    fields.targetConnect, fields.performParam = fields.outputConnect, np.empty((0, 0))
    fields.inputs[0] = Struct(range=fields.inputs[0].range, size=fields.inputs[0].size)
    fields.outputs[1] = Struct(size=fields.outputs[1].size)


def as_version_6(fields):
    fields.version = "6"
    for port in (fields.inputs[0], fields.outputs[1]):
        dropped = ("gain", "xoffset", "no_change", "name")
        kept = [{k: v for k, v in vars(ps).items() if k not in dropped} for ps in port.processSettings]
        port.processSettings = Cell([type(port.processSettings[0].__deepcopy__({}))(ps) for ps in kept])


def test_older_layouts(path):
    net, P, _, _, _ = example("newff of data", 1)
    write_as_matlab(path, as_version_6)
    assert load(path)["net"].version == 6
    np.testing.assert_allclose(load(path)["net"](P), net(P), rtol=1e-13)
    write_as_matlab(path, as_version_4)
    assert load(path)["net"].version == 4
    unscaled = net.LW[1, 0] @ np.tanh(net.IW[0, 0] @ P + net.b[0]) + net.b[1]
    np.testing.assert_allclose(load(path)["net"](P), unscaled, rtol=1e-13)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda net: setattr(net.layers[0], "transferFcn", "mywave"), "no transfer function called 'mywave'"),
        (lambda net: setattr(net, "trainFcn", "trainpso"), "trainpso"),
        (lambda net: setattr(net.inputWeights[0], "weightFcn", "myweight"), "myweight"),
        (lambda net: setattr(net.inputs[0], "processFcns", Cell(["myscale"])), "no processing function"),
        (lambda net: setattr(net, "version", "12"), "version must be one of"),
        (lambda net: setattr(net, "b", Cell.from_rows([[1], [1]])), r"net.b\[0\] must be 3 x 1"),
        (lambda net: setattr(net.layers[1], "size", 9), "belongs to a layer of size 9"),
        (lambda net: setattr(net.layers[0], "size", 1e15), "above the limit"),
        (lambda net: net.__delitem__("IW"), "no field 'IW'"),
    ],
)
def test_a_network_that_we_cannot_run_is_refused_and_the_rest_loads(path, change, cause):
    write_as_matlab(path, change)
    saved = load(path)
    assert saved["P"].shape == (2, 2)
    with pytest.raises(FileFormatError, match=f"net in .*lab.mat.*{cause}"):
        saved["net"]
    stand_in = dict(saved.items())["net"]
    assert isinstance(stand_in, Unreadable)
    with pytest.raises(FileFormatError, match=cause):
        sim(stand_in, [1])


def test_a_name_may_be_an_empty_matrix(path):
    write_as_matlab(path, lambda net: setattr(net, "name", np.empty((0, 0))))
    assert repr(load(path)["net"]).startswith("Neural Network")


def test_example_data_may_be_a_sequence(path):
    write_as_matlab(path, lambda net: setattr(net.outputs[1], "exampleOutput", Cell([1, 2])))
    assert load(path)["net"].outputs[1].exampleOutput.tolist() == [[1, 2]]


def places(value):
    """Each field and cell within a value, as its holder and key."""
    keys = list(value) if isinstance(value, Struct) else range(len(value)) if isinstance(value, Cell) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


JUNK = [np.empty((0, 0)), 0.0, -1.0, 2.0, 0.5, np.nan, np.inf, np.eye(3), "x", "", Struct(), Cell([1, "x"]), 1j]


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from(JUNK))
def test_a_network_with_any_field_spoiled_is_refused_or_works(path, position, junk):
    def spoil(fields):
        for name in list(fields):
            fields[name] = duplicate(fields[name])
        holder, key = (found := places(fields))[position % len(found)]
        holder[key] = junk

    with suppress(ToolboxError):
        write_as_matlab(path, spoil)
        net = load(path)["net"]
        outputs = sim(net, np.ones((net.inputs[0].size, 2)))
        assert outputs.shape == (net.output.size, 2) and outputs.dtype == float
        assert "layers[0]" in repr(net)
        save(path, net=net)
        assert "net" in load(path)


def test_a_users_own_function_is_refused_before_writing(path):
    net = newff([[0, 1]], [2, 1], [transfer_function("wave", np.sin, lambda n, a: np.cos(n)), "purelin"])
    with pytest.raises(ValueError, match=r"results\.net\.layers\[0\] uses your own transfer function wave"):
        save(path, results=Struct(net=net))
    assert not list(path.parent.iterdir())


def test_show_lists_variables_and_summarises_nested_networks(path, capsys):
    save(path, P=np.zeros((2, 5)), title="\x1b[2J", runs=Cell([Struct(net=newlin([[0, 1]], 3))]))
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    arguments = parser.parse_args(["show", str(path)])
    assert arguments.handler(arguments) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("P      2 x 5 double\ntitle  '\\x1b[2J'\nruns   1 x 1 cell\n\nruns[0].net\n")
    assert "3 purelin <- inputs[0] + bias" in shown
