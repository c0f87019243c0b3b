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


def test_a_write_into_a_part_changes_no_other_variable(run_files):
    found = run_files("""
        s.W = zeros(1, 3); c = {zeros(1, 3), {zeros(1, 3)}}; p(2).x = zeros(1, 3); s.h = [];
        for k = 1:3
            t = s; d = c(:)'; e = [c, c]; q = p(2); r = p; inner = c{2}; f = @() s.W; p(1) = p(2);
            s.W(k) = k; s.h(end + 1) = k; c{1}(k) = k; c{2}{1}(k) = k; p(2).x(k) = k;
        end
        old = [t.W; d{1}; d{2}{1}; e{3}; e{4}{1}; q.x; r(2).x; inner{1}; f(); p(1).x; t.h 0];
        new = [s.W; s.h; c{1}; c{2}{1}; p(2).x];
        twins = repmat(s, 1, 2); twins(1).W(1) = 9; pair = repmat(c, 1, 2); pair{2}{1}(1) = 9;
        others = [twins(2).W; pair{4}{1}; s.W; c{2}{1}];
    """)
    assert found["old"].tolist() == [[1, 2, 0]] * 11
    assert found["new"].tolist() + found["others"].tolist() == [[1, 2, 3]] * 9


def test_a_mask_is_filled_down_the_columns(run_files):
    found = run_files("A = [1 5; 6 2]; A(A > 4) = [7 8]; B = A; B(B < 3) = 0;")
    assert (found["A"].tolist(), found["B"].tolist()) == ([[1, 8], [7, 2]], [[0, 8], [7, 0]])


def test_structs_inside_a_struct_keep_the_same_fields(run_files):
    with pytest.raises(Exception, match="different fields"):
        run_files("s.p(2).x = 1; other.y = 2; s.p(1) = other;")


@pytest.mark.parametrize(
    "part",
    ["p(2).x", "p(end).('x')", "p(2).c{1}", "p(2).s.x", "s(1).x", "c{1}(2).x", "taken(p)", "feval(@(q) q(2).x, p)"],
)
def test_what_is_taken_from_one_struct_of_an_array_is_a_copy(run_files, part):
    found = run_files(f"""
        s.x = [1 2]; p = struct('x', {{[1 2], [1 2]}}, 'c', {{{{[1 2]}}}}, 's', s); c = {{p}};
        v = {part}; v(1) = 9;
        one = p(2); one.x = 9; inner = p(2).s; inner.x = 9;
        kept = [{part}; p(2).x; p(2).s.x];
        function x = taken(p), x = p(2).x; end
    """)
    assert (found["v"].tolist(), found["kept"].tolist()) == ([[9, 2]], [[1, 2]] * 3)


def test_elements_are_deleted_inside_one_struct_of_an_array(run_files):
    found = run_files("ant(2).left = [4 5 6]; ant(2).left(2) = []; left = ant(2).left;")
    assert found["left"].tolist() == [[4, 6]]
