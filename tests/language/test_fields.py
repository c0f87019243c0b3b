"""A dot reads a field and nothing of Python's, and a failed assignment makes nothing. Octave 7.3 agrees."""

import pytest
from running_text import run_text

from nntoolbox.translator import RunError


@pytest.mark.parametrize("name", ["size", "T", "data", "mean", "real", "title", "shape", "copy"])
@pytest.mark.parametrize("value", ["[1 2]", "2", "'text'", "{1}"])
def test_what_is_no_struct_has_no_fields(value, name):
    with pytest.raises(RunError, match=f"The field '{name}' needs a single struct"):
        run_text(f"s.a = {value}; y = s.a.{name};")


@pytest.mark.parametrize("part", ["outputs{1}.size", "layerWeights{1,1}.size", "IW.shape", "copy", "layer_list"])
def test_a_network_shows_only_its_properties(part):
    with pytest.raises(RunError, match=r"needs a single struct|has no property"):
        run_text(f"net = fitnet(2); y = net.{part};")


def test_fields_and_properties_may_have_such_names():
    found = run_text("""
        s.a.size = 4; s.a.T = 5; c = {newff([0 1], [3 2])}; net = newlin([0 1], 6);
        y = [s.a.size, s.a.T, c{1}.layers{1}.size, c{1}.outputs{2}.size, net.outputs{1}.size, net.layers{1}.size];
    """)
    assert found["y"].tolist() == [[4, 5, 3, 2, 6, 6]]


@pytest.mark.parametrize("statement", ["r.a = x(5)", "r.a.b = x(5)", "r.a(0) = 1", "r.('a') = x(5)", "r.if = x(5)"])
def test_a_failed_assignment_to_a_field_makes_no_variable(statement):
    found = run_text(f"x = 1:3; try, {statement}; catch, failed = 1; end, made = exist('r', 'var');")
    assert (found["failed"], found["made"], "r" in found) == (1, 0, False)
