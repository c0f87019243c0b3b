"""The programs that are compared with GNU Octave. Run this file, with Octave installed, to record its answers."""

import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from nntoolbox import Cell, Struct
from nntoolbox.matlab.values import class_of, shape_of, to_numeric

ORACLE = Path(__file__).parent / "oracle"
ANSWERS = ORACLE / "answers.jsonl"

SETUP = "A = [1 2 3; 4 5 6]; B = [2 -1; 0 3]; r = [3 1 2]; c = [2; 1]; n = 2; x = -1.5; z = 0; e = []; m = r > 1;"
VARIABLES = ["A", "B", "r", "c", "n", "x", "z", "e", "m"]


def written_programs():
    text = (ORACLE / "programs.m").read_text(encoding="utf-8")
    return [block.strip() for block in re.split(r"\n(?! )", text) if block.strip() and not block.startswith("%")]


class Generator:
    """Random expressions, subscripts and statements over the variables of SETUP."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice
        self.counters = []

    def subscript(self):
        choices = [
            "1",
            "2",
            "1",
            "2",
            "3",
            "end",
            ":",
            ":",
            "n",
            "1:2",
            "2:end",
            "[2 1]",
            "end-1",
            "n+1",
            "c",
            "e",
            "m",
        ]
        return self.pick(choices + [f"{k}{offset}" for k in self.counters for offset in ("", "", "", "+1", "-1")] * 2)

    def part(self):
        subscripts = ", ".join(self.subscript() for _ in range(self.pick([1, 2, 2])))
        return f"{self.pick('AABBrrcn')}({subscripts})"

    def expression(self, depth):
        form = self.pick(["name", "number", "part"] + ["binary", "binary", "unary", "call", "join"] * 2 * (depth > 0))
        if form in ("name", "number", "part"):
            names, numbers = VARIABLES + self.counters, ["0", "1", "2", "3", "0.5"]
            return self.part() if form == "part" else self.pick(names if form == "name" else numbers)
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        if form == "binary":
            operator = self.pick(["+", "-", "*", "*", ".*", "./", "<", ">=", "==", "~="])
            return self.pick([f"({a} {operator} {b})", f"{a} {operator} {b}"])
        if form == "unary":
            return self.pick([f"(-{a})", f"({a})'", f"({a})'", f"({a}).^2", f"({a}) / 2", f"({a} > 1 | {b} < 1)"])
        if form == "join":
            return self.pick([f"[{a}, {b}]", f"[{a}; {b}]"])
        calls = ["sum(#)", "abs(#)", "numel(#)", "length(#)", "size(#, 1)", "size(#, 2)", "sum(#, 2)", "isempty(#)"]
        calls += ["max(# + 0)", "floor(# + 0)", "tanh(# + 0)", "zeros(1, numel(#))", "ones(size(#))", "any(#)"]
        return self.pick(calls).replace("#", a)

    def statement(self, depth):
        form = self.pick(["whole", "whole", "part", "part", "copy"] + ["for", "for", "if"] * (depth > 0))
        if form in ("whole", "copy"):
            return f"{self.pick('ABrcnx')} = {self.expression(2 * (form == 'whole'))};"
        if form == "part":
            return f"{self.part()} = {self.expression(self.pick([0, 0, 1]))};"
        if form == "if":
            return f"if {self.expression(1)} > 1, {self.statement(depth - 1)} else, {self.statement(depth - 1)} end,"
        self.counters.append(counter := f"k{depth}")
        body = " ".join(self.statement(depth - 1) for _ in range(2))
        self.counters.pop()
        return f"for {counter} = {self.pick(['1:2', '1:3', '2:-1:1', '1:numel(c)'])}, {body} end, clear {counter},"


def generated_program(seed):
    made = Generator(seed)
    if seed % 3 == 0:
        return f"{SETUP} y = {made.expression(3)}; clear {' '.join(VARIABLES)}"
    if seed % 3 == 1:
        # Octave and MATLAB differ on other deletions.
        deletion = made.pick(["r(#)", "A(:, #)", "B(#, :)"]).replace("#", made.pick(["1", "end", "c", "n+1", "e"]))
        edit = made.pick([f"{made.part()} = {value}" for value in ("7", "[8 9]", "y")] + [f"{deletion} = []"])
        return f"{SETUP} y = {made.part()}; {edit}; clear x z e m"
    return f"{SETUP} {made.statement(2)} {made.statement(1)} clear z e m"


def encoded(value):
    """A value as oracle/encoded.m writes it."""
    if isinstance(value, Struct | Cell):
        items = [value] if isinstance(value, Struct) else list(value)
        is_struct = class_of(value) == "struct"
        items = [{name: encoded(item[name]) for name in item} if is_struct else encoded(item) for item in items]
    else:
        numbers = to_numeric(value).ravel(order="F")
        items = (np.concatenate([numbers.real, numbers.imag]) if numbers.imag.any() else numbers.real).tolist()
    return [class_of(value), list(shape_of(value)), items]


def octave_answers(programs):
    """The variables that each program leaves, or None if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        for k, program in enumerate(programs):
            script, *functions = re.split(r"\n  (?=function )", program)
            Path(folder, str(k)).mkdir()
            Path(folder, str(k), f"program{k}.m").write_text(script + "\n")
            for function in functions:
                name = re.match(r"function (?:[^=(]*= )?(\w+)", function)[1]
                Path(folder, str(k), f"{name}.m").write_text(function + "\n")
        Path(folder, "outcome.m").write_text(
            "function outcome(varargin)\n source(varargin{1});\n variables_ = struct();\n"
            " for name_ = setdiff(who()', {'varargin', 'variables_'}), variables_.(name_{1}) = eval(name_{1}); end\n"
            " disp(['@' encoded(variables_)]);\nend\n"
        )
        driver = (
            f"warning('off', 'all'); addpath('{ORACLE}', '{folder}'); for k = 0:{len(programs) - 1}, "
            f"cd(sprintf('{folder}/%d', k)); try, outcome(sprintf('program%d.m', k)); catch, disp('@null'); end, end"
        )
        printed = subprocess.run(["octave", "-q", "--eval", driver], capture_output=True, text=True, check=True).stdout
    answers = [json.loads(line[1:]) for line in printed.splitlines() if line.startswith("@")]
    return [answer and answer[2][0] for answer in answers]


def all_programs():
    return written_programs() + [generated_program(seed) for seed in range(600)]


if __name__ == "__main__":
    lines = (json.dumps(answer, separators=(",", ":")) for answer in octave_answers(all_programs()))
    ANSWERS.write_text("".join(f"{line}\n" for line in lines))
