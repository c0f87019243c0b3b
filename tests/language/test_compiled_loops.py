"""Loops that numba compiles do what CPython does. checks/compiled_loops.py forces every test's loops through it."""

import ctypes
import math
import os
import re
import signal
import subprocess
import sys
import threading

import pytest
from comparing_loops import CASES, compared, ran

from nntoolbox.matlab.language import control
from nntoolbox.translator.compiling import loops, runs
from nntoolbox.translator.compiling.kernels import memory
from nntoolbox.translator.compiling.loops import SWITCH
from nntoolbox.translator.prompting import TYPED, run_typed
from nntoolbox.translator.running import new_matlab
from nntoolbox.translator.syntax.files import SourceFile

# How many turns the machine code must take, which is all but those that it has to hand back.
TURNS = {
    "numbers": 30,
    "growth": 12,
    "an error in the middle of a turn": 20,
    "a number that turns complex, and then real again": 15,
    "functions, structs and handles": 6,
    "random numbers": 150,
    "old generators": 6320,
    "matrices": 4,
    "cells, globals and a network in a struct": 8,
    "types that change": 14,
    "functions inside functions": 9,
    "structs that differ from call to call": 5,
    "functions by name, and lists of cases": 8,
    "strings that differ from call to call": 3,
    "a row that is real only at first": 2,
    "a global variable that a function changes meanwhile": 3,
}
# These take numba longest, so that only the whole check has them.
_is_forced = pytest.mark.skipif(os.environ.get(SWITCH) != "always", reason="it is part of checks/compiled_loops.py")
SAMPLE = [pytest.param(name, marks=[_is_forced] * (name in ("matrices", "random numbers"))) for name in CASES]


@pytest.mark.parametrize("name", SAMPLE)
def test_a_compiled_loop_agrees_with_cpython(name):
    assert compared(CASES[name]).compiler.compiled_turns == TURNS[name]


STATEMENTS = """
    r = a + b | r = a * b | r = a .^ b | r = a / b | r = a ^ b | r = a & b | r = max(a, b) | r = mod(a, b)
    r = rem(a, b) | r = [a, b] | r = [a; b] | r = a(b) | r = a(b > 1) | r = a(b, :) | r = a(1, b) | r = a(end)
    r = a(:)' | r = ~a | a(b) = 7; r = a | a(b) = b; r = a | a(b, :) = 7; r = a | a(:, 2) = b; r = a
    a(end + 1) = b; r = a | a(:) = b; r = a | a(:, :) = b; r = a | a(1:2, :) = b; r = a | a(b > 1) = 0; r = a
    a(3, 4) = b; r = a | a(b) = []; r = a | a(b, :) = []; r = a | a(:, b) = []; r = a | r = sum(a) | r = mean(a, b)
    r = prod(a) | r = any(a) | r = all(a) | r = cumsum(a) | [~, r] = max(a) | r = min(a, [], b) | [~, r] = sort(a)
    r = find(a) | r = find(a, b) | r = norm(a) | r = dot(a, b) | r = diag(a) | r = mse(a) | r = sse(a) | r = zeros(b)
    r = eye(b) | r = repmat(a, b) | r = length(a) | r = reshape(a, b) | r = reshape(a, [], b) | r = size(a, b)
    r = a:b | r = 0:a:b | r = isequal(a, b) | r = randi(a, b) | r = rand(b) | r = randperm(b) | r = unifrnd(a, b)
    r = sqrt(a) | r = log(a) | r = round(a) | r = hardlim(a) | r = poslin(a) | r = satlins(a) | r = 0; if a, r = 1; end
    r = 0; if a || b, r = 1; end | r = 0; for x = a, r = r + 1; end | r = std(a) | r = var(a)
    r = rands(a, b) | r = rands(a) | r = unidrnd(a, b) | r = dlogsig(a, b) | r = dtansig(a, b) | r = dpurelin(a, b)
    r = 0; switch a, case {b, 2}, r = 1; end | a(1) = []; r = a | a(2) = []; r = a | a(end) = []; r = a
"""
NUMBERS = "0, 1, 2, -0.5, -3, NaN, Inf"
MATRICES = "[1 2], [2; 1], [1 3; 2 0], [2 2 1], [NaN 1], [], zeros(1, 0), zeros(0, 2), zeros(2, 0)"


@_is_forced
@pytest.mark.parametrize("operands", [NUMBERS, f"{MATRICES}, {NUMBERS}"], ids=["numbers", "matrices"])
@pytest.mark.parametrize("statement", re.split(r" \| |\n +", STATEMENTS.strip()))
def test_each_kernel_agrees_with_the_run_time_on_every_shape(statement, operands, monkeypatch):
    monkeypatch.setattr(loops, "_MOST_DEBT", math.inf)
    found = compared(f"""
        operands = {{{operands}}}; n = numel(operands); results = cell(n); warning off
        for i = 1:n, for j = 1:n
            try, results{{i, j}} = once(operands{{i}}, operands{{j}}); catch error, results{{i, j}} = error.message; end
        end, end
        clear error
        function r = once(a, b)
            for turn = 1, {statement}; end
        end""")
    assert found.compiler.compiled == 1
    assert found.compiler.compiled_turns or operands == NUMBERS


def test_an_error_names_its_line():
    found = compared("v = 1:5; s = 0;\nfor k = 1:9\n  s = s + 1;\n  s = s + v(k);\nend")
    assert found.printed.startswith("a.m:4:3: Index exceeds") and found.compiler.compiled_turns == 5


def test_a_long_loop_is_compiled_at_the_same_turn_each_time_and_a_short_one_never():
    source = "s = 0; for k = 1:{}, s = s + k * k; end"
    first, second, short = (ran(source.format(count), "long") for count in (2e7, 2e7, 1e5))
    assert first.compiler.compiled_turns == second.compiler.compiled_turns > 1.9e7
    assert first.variables["s"] == pytest.approx(2e7 * (2e7 + 1) * (4e7 + 1) / 6)
    assert not short.compiler.compiled


def test_a_short_script_never_imports_numba(tmp_path):
    (tmp_path / "lab.m").write_text("for k = 1:1e9, for j = 1:500, x = j * k; end, if k == 300, break, end, end")
    code = "import sys; from nntoolbox.translator import run; run('lab.m'); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | {SWITCH: ""}, check=True)


def test_a_loop_that_keeps_handing_back_is_given_up():
    found = compared("for k = 1:8000, x = abs(sqrt(-k)); end")
    assert found.compiler.compiled == 1 and "gains nothing" in found.compiler.loops[0][0].refusal


def test_a_loop_over_large_matrices_is_left_to_numpy_and_one_over_small_ones_is_not():
    source = "A = ones({0}) / {0}; B = A; for k = 1:5000, B = A * B; end"
    small, large = (compared(source.format(size)).compiler.compiled_turns for size in (4, 60))
    assert small == 5000 and large < 2500


def test_a_range_that_is_too_long_to_list_ends_as_a_short_one_does(monkeypatch):
    monkeypatch.setattr(control, "MAX_LISTED", 2)
    found = compared("x = 0; for t = 0:0.5:2, x = zeros(1, 1 + (t < 0)); x(1) = t; end, y = x(1, 1);")
    assert found.variables["y"] == 2 and found.compiler.compiled_turns == 5


def test_feval_finds_a_file_as_it_is_at_the_time(run_files, monkeypatch):
    monkeypatch.setenv(SWITCH, "always")
    found = run_files("""
        s = 0;
        for factor = [1 100]
            file = fopen('scaled.m', 'w'); fprintf(file, 'function y = scaled(x)\\ny = %d * x;', factor); fclose(file);
            for k = 1:3, s = s + feval('scaled', k); end
        end""")
    assert found["s"] == 606


def test_a_turn_that_takes_too_long_goes_on_in_its_inner_loop(monkeypatch):
    monkeypatch.setattr(runs, "_MOST_FUEL", 0)
    found = compared("n = 0; for k = 1:2, for j = 1:4e5, n = n + 1 + 1 + 1 + 1 + 1 - 4; end, end")
    assert found.compiler.compiled == 2 and found.compiler.compiled_turns == 8e5


def test_ctrl_c_at_the_prompt_leaves_the_variables_of_one_turn(monkeypatch):
    def interrupted(*arguments, keep=runs._keep):
        keep(*arguments)
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
        monkeypatch.setattr(runs, "_keep", keep)

    monkeypatch.setattr(runs, "_keep", interrupted)
    monkeypatch.setenv(SWITCH, "always")
    typed, variables = "a = 0; b = 0; while true, a = a + 1; b = b + 2; end", {}
    with new_matlab(), pytest.raises(KeyboardInterrupt):
        run_typed(SourceFile.parsed(typed, TYPED), variables, {})
    assert variables["b"] == 2 * variables["a"] > 0


def test_ctrl_c_is_not_lost_while_a_loop_is_compiled(monkeypatch):
    def interrupted(function, entry_point=memory.entry_point):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()  # as when LLVM calls numba back
        return entry_point(function)

    monkeypatch.setattr(memory, "entry_point", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ran("for k = 1:3, x = k; end", "always")


def test_the_switch_refuses_other_words():
    with pytest.raises(ValueError, match=f"{SWITCH} must be long, always or never"):
        ran("x = 1;", "sometimes")
