"""Random programs that are valid by construction: every expression is made for a given class and size."""

import random

# Each variable's class and size. "z" is complex and "b" logical; the parts of s and q are variables like any other.
VARIABLES = {
    "a": ("double", (1, 1)), "n": ("double", (1, 1)), "r": ("double", (1, 3)), "v": ("double", (2, 1)),
    "A": ("double", (2, 3)), "G": ("double", (1, 3)), "g": ("double", (1, 1)), "s.w": ("double", (2, 3)),
    "s.t.x": ("double", (1, 1)), "q{2}": ("double", (1, 3)), "u(2).y": ("double", (2, 1)), "z": ("z", (1, 3)),
    "w": ("z", (1, 1)), "b": ("b", (1, 3)), "p": ("uint8", (2, 3)), "q{1}": ("uint8", (1, 1)), "h": ("int32", (1, 1)),
    "d": ("int32", (1, 3)), "l": ("int64", (1, 1)), "f": ("single", (1, 3)),
}  # fmt: skip
SETUP = (
    "global G g; a = 2; n = 0; r = [3 -1 2]; v = [0.5; -4]; A = [1 2 3; 4 5 -6]; G = [1 2 3]; g = 5; s.w = A + 1; "
    "s.t.x = 7; q = {uint8(200), [2 0 1]}; u(2).y = [1; 2]; z = [1i 2 1-2i]; w = 2i; b = r > 0; "
    "p = uint8([250 3 100; 0 7 128]); h = int32(3); d = int32([7 -8 2e9]); l = int64(9); f = single([1.5 2 -3]);"
)
FUNCTIONS = """
  function y = bump(x), global G g; G(2) = G(2) + 1; g = g - 1; y = x; end
  function y = tally(x), persistent k; if isempty(k), k = 0; end; k = k + 1; y = x + k; end
  function [y, c] = edited(x), c = numel(x); y = x; x(1) = 0; end"""
NUMBERS = ["0", "1", "2", "3", "0.5", "-1", "100", "4503599627370497", "1e300"]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.counters = []

    def part(self, kind, shape):
        """A variable, or subscripts of one, of this class and size; None if there is none."""
        row, column = (
            self.pick(["1", "2", "end", *self.counters]),
            self.pick(["1", "3", "end", "end-1", *self.counters]),
        )
        columns = self.pick([":", "[3 1 2]", "end:-1:1", "1:3"])
        subscripts = {
            ((1, 3), (1, 1)): column, ((2, 1), (1, 1)): row, ((2, 3), (1, 1)): self.pick([f"{row}, {column}", "5"]),
            ((2, 3), (1, 3)): f"{row}, {columns}", ((2, 3), (2, 1)): f":, {column}", ((1, 3), (1, 3)): f"1, {columns}",
        }  # fmt: skip
        fitting = [(name, size) for name, (own, size) in VARIABLES.items() if own == kind]
        whole = [name for name, size in fitting if size == shape]
        parts = [f"{name}({subscripts[size, shape]})" for name, size in fitting if (size, shape) in subscripts]
        return self.pick(whole * 2 + parts or [None])

    def expression(self, kind, shape, depth):
        if depth <= 0 and (part := self.part(kind, shape)):
            is_number = (kind, shape) == ("double", (1, 1)) and self.random.random() < 0.4
            return self.pick(NUMBERS + self.counters * 3) if is_number else part
        if kind == "b":
            operands = self.pick(["double", "double", "uint8", "int32"])
            a, b = self.expression(operands, shape, depth - 1), self.expression("double", (1, 1), 0)
            return self.pick([f"({a} > {b})", f"({a} == {b})", f"(~({a} <= {b}))", f"({a} < 2 | {a} ~= {b})"])
        if depth <= 0:
            doubles = self.expression("double", shape, 0)
            return f"({doubles} > 1) * (2 - 1i)" if kind == "z" else f"{kind}({doubles})"
        return getattr(self, f"_{kind}", self._narrow)(kind, shape, depth - 1)

    def _double(self, kind, shape, depth):
        a, b = self.expression(kind, shape, depth), self.expression(kind, self.pick([shape, (1, 1)]), depth)
        other = self.expression(self.pick(["b", "uint8", "int32", "single", "int64"]), shape, depth)
        forms = [f"({a} {operator} {b})" for operator in ("+", "-", ".*", "./", "+", "-")]
        forms += [
            f"(-({a}))",
            f"double({other})",
            f"abs({a})",
            f"round({a})",
            f"bump({a})",
            f"tally({a})",
            f"edited({a})",
        ]
        forms += [f"real({self.expression('z', shape, 0)})", f"feval('bump', {a})", f"max({a}, {b})", f"({a}).^2"]
        if shape == (1, 1):
            row = self.expression(kind, (1, 3), depth)
            forms += [f"numel({row})", f"sum({row} > 0)", f"min({row})", f"({a} * {b})", f"(1 / (-({a})))"]
        elif shape == (1, 3):
            forms += [f"[{', '.join(self.expression(kind, (1, 1), 0) for _ in range(3))}]", f"(({a})')'", "(2:4)"]
        elif shape == (2, 3):
            forms += [f"[{self.expression(kind, (1, 3), depth)}; {self.expression(kind, (1, 3), 0)}]"]
        return self.pick(forms)

    def _z(self, kind, shape, depth):
        """Operands stay finite and whole, since libraries differ on infinite complex numbers and in the last bit."""
        a, b = self.expression(kind, shape, depth), self.expression(kind, (1, 1), 0)
        return self.pick([f"({a} + {b})", f"({a} - {b})", f"(-({a}))", f"conj({a})", f"({a} * 1i)", f"({a} - {a})"])

    def _narrow(self, kind, shape, depth):
        a = self.expression(kind, shape, depth)
        # Octave rounds a fraction before it adds it to a 64-bit integer, and MATLAB after.
        b = self.pick([self.expression(kind, shape, depth), "2", "3", "100", "7" if kind == "int64" else "0.5"])
        return self.pick([*(f"({a} {operator} {b})" for operator in ("+", "-", ".*", "./")), f"(-({a}))", f"abs({a})"])

    def assignment(self):
        kind, shape = VARIABLES[self.pick(list(VARIABLES))]
        size = self.pick([shape, (1, 1)])
        target = self.part(kind, size)
        return f"{target} = {self.expression(kind, size, self.pick([0, 1, 2, 2]))};"

    def statement(self, depth):
        form = self.pick(["assign"] * 6 + ["special"] * 2 + (["for", "if", "while"] if depth else []))
        if form == "assign":
            return self.assignment()
        if form == "special":
            return self.special()
        if form == "if":
            test = self.expression("b", (1, 1), 1)
            return f"if {test}, {self.statement(depth - 1)} else, {self.statement(depth - 1)} end,"
        self.counters.append(counter := f"k{depth}")
        body = " ".join(self.statement(depth - 1) for _ in range(2))
        self.counters.pop()
        if form == "while":
            return f"{counter} = 0; while {counter} < 2, {counter} = {counter} + 1; {body} end, clear {counter},"
        return f"for {counter} = {self.pick(['1:2', '2:-1:1', '[2 1]', '1:numel(v)'])}, {body} end, clear {counter},"

    def special(self):
        return self.pick([
            "for j = 1:70, a = a + a; end, clear j,",
            "x = 1; y = 1; for j = 1:90, t = x + y; x = y; y = t; end, n = double(y + 1 == y); clear j t,",
            "x = 1; for j = 1:25, x = x * j; end, n = double(x - 1 == x); clear j,",
            "x = 0; for j = int32(3):5, x = x + j / 2; end, y = class(j); clear j,",
            "x = int8(1):int8(3); y = x * 100;",
            "x = l * 1000000007 * 1000000007; y = double(mod(x, int64(1000)));",
            "x = isreal(z(2)); y = isreal(z - z);",
            "x = s; s.w(1) = 9; y = q; q{2}(1) = 9;",
            "[r, n] = edited(r);",
            "x = G + bump(G);",
            "eval('G(1) = g + 1;'); x = exist('g', 'var');",
            "x = 1:2; x(end + 2) = a; y = {}; y{3} = r;",
            "try, x = r(4); catch, x = 'caught'; end,",
            "x = @(t) t + a; a = a + 1; y = x(1); clear x,",
        ])  # fmt: skip


def valid_program(seed):
    made = Generator(seed)
    statements = " ".join(made.statement(2) for _ in range(3))
    return f"{SETUP} {statements}{FUNCTIONS}"
