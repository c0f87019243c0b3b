"""Random programs that pay no heed to sizes, so that they reach odd subscripts, empty results and errors."""

import random

SETUP = "A = [1 2 3; 4 5 6]; B = [2 -1; 0 3]; r = [3 1 2]; c = [2; 1]; n = 2; x = -1.5; z = 0; e = []; m = r > 1;"


VARIABLES = ["A", "B", "r", "c", "n", "x", "z", "e", "m"]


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
        form = self.pick(
            ["name", "number", "part"] + (["binary", "binary", "unary", "call", "join"] * 2 if depth else [])
        )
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
        form = self.pick(["whole", "whole", "part", "part", "copy"] + (["for", "for", "if"] if depth else []))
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


def careless_program(seed):
    made = Generator(seed)
    if seed % 3 == 0:
        return f"{SETUP} y = {made.expression(3)}; clear {' '.join(VARIABLES)}"
    if seed % 3 == 1:
        # Octave and MATLAB differ on other deletions.
        deletion = made.pick(["r(#)", "A(:, #)", "B(#, :)"]).replace("#", made.pick(["1", "end", "c", "n+1", "e"]))
        edit = made.pick([f"{made.part()} = {value}" for value in ("7", "[8 9]", "y")] + [f"{deletion} = []"])
        return f"{SETUP} y = {made.part()}; {edit}; clear x z e m"
    return f"{SETUP} {made.statement(2)} {made.statement(1)} clear z e m"
