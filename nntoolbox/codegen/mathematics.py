"""A network's equations, as plain text and as LaTeX."""

import math
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from nntoolbox.codegen.description import describe
from nntoolbox.codegen.evaluation import Probe
from nntoolbox.codegen.expression import FUNCTIONS, Expression
from nntoolbox.codegen.notation import ATOM, RANKS, Notation, Text
from nntoolbox.codegen.scalars import TERMS_IN_A_LINE, Section, Symbol, sections
from nntoolbox.model.network import Network

_FEWEST_DIGITS, ALL_DIGITS = 6, 17
_UNNOTICED = 1e-6  # an error from rounding, as a share of the output's spread
_LEAST_SPREAD = 1e-6  # as a share of the output's size, for an output that hardly varies
_LEGEND = "x is an input, p that input processed, n a net input, a a layer's output, y an output, s a shared part."
_ABOUT_TIME = "Before the first step t, x and a are zero unless you have earlier values."


class PlainText(Notation):
    operators: ClassVar = {
        "negative": "-", "multiply": "*", "divide": "/", "power": "^",
        "equal": "==", "not_equal": "!=", "less": "<", "less_equal": "<=", "greater": ">", "greater_equal": ">=",
        "bitwise_and": "and", "bitwise_or": "or",
    }  # fmt: skip
    templates: ClassVar = {
        **{name: f"{name}({{all}})" for name in (*FUNCTIONS, "isnan", "argmax")},
        "absolute": "abs({0})",
        "arctan": "atan({0})",
        "arcsinh": "asinh({0})",
        "maximum": "max({all})",
        "minimum": "min({all})",
        "invert": "not({0})",
        "where": "if({all})",
    }
    function_name = "{}"

    def __init__(self, digits: int, in_time: bool = False) -> None:
        self.digits, self.in_time = digits, in_time

    def number(self, value: float) -> str:
        if not math.isfinite(value):
            return str(value).replace("nan", "NaN").replace("inf", "Inf")
        return repr(float(f"{value:.{self.digits}g}") + 0.0).removesuffix(".0")

    def symbol(self, symbol: Symbol) -> str:
        return f"{symbol.letter}{symbol.signal}{'_' if symbol.signal else ''}{symbol.row}{self.time(symbol)}"

    def time(self, symbol: Symbol) -> str:
        return f"(t-{symbol.delay})" if symbol.delay else "(t)" if self.in_time else ""

    def spaced(self, symbol: str, rank: int) -> str:
        return symbol if rank > RANKS["add"] else f" {symbol} "

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        match part.operation:
            case "symbol":
                return self.symbol(part.value), ATOM
            case "total":
                return " ".join(self.terms(operands)), RANKS["add"]
            case "heaviside":
                return self.step(operands)
        return super().spelt(part, operands)

    def step(self, operands: list[Text]) -> Text:
        def choice(comparison: str, then: Text, otherwise: Text) -> Text:
            condition = self.spelt(Expression(comparison), [operands[0], ("0", ATOM)])
            return self.spelt(Expression("where"), [condition, then, otherwise])

        one, zero = ("1", ATOM), ("0", ATOM)
        if operands[1] == one:
            return choice("greater_equal", one, zero)
        return choice("greater", one, choice("less", zero, operands[1]))

    def terms(self, operands: list[Text]) -> list[str]:
        """Those of a sum, each after the first with its sign."""
        first, *others = (self.bracketed(operand, RANKS["add"]) for operand in operands)
        return [first, *(f"- {text[1:]}" if text[0] == "-" else f"+ {text}" for text in others)]

    def listed(self, operation: str, operands: list[Text]) -> list[str]:
        """A long max, min or argmax, in pieces between which a line may break."""
        first, *others, last = (text for text, _ in operands)
        name = self.function_name.format(operation.removesuffix("imum"))
        return [f"{name}({first},", *(f"{text}," for text in others), f"{last})"]

    def equations(self, section: Section) -> Iterator[tuple[str, list[str]]]:
        """Each left side, and the terms of its right side."""
        names: dict[int, str] = {}
        for symbol, value in section.equations:
            if value.operation == "total":
                yield self.symbol(symbol), self.terms([self.text(term, names) for term in value.operands])
            elif len(value.operands) > TERMS_IN_A_LINE:
                yield self.symbol(symbol), self.listed(value.operation, [self.text(x, names) for x in value.operands])
            else:
                yield self.symbol(symbol), [self.bracketed(self.text(value, names), RANKS["add"])]
            if value.operands:
                names[id(value)] = self.symbol(symbol)

    def document(self, heading: list[str], parts: list[Section]) -> str:
        lines = [*heading]
        for section in parts:
            notes = [note if isinstance(note, str) else f"{self.symbol(note[0])} {note[1]}" for note in section.notes]
            written = [f"{left} = {' '.join(terms)}" for left, terms in self.equations(section)]
            lines += ["", section.title, *(f"  {line}" for line in notes + written)]
        return "\n".join(lines)


class Latex(PlainText):
    """It keeps to what LaTeX with amsmath, MathJax and matplotlib all know."""

    operators: ClassVar = {
        "negative": "-", "multiply": r"\cdot", "equal": "=", "not_equal": r"\neq", "less": "<", "less_equal": r"\leq",
        "greater": ">", "greater_equal": r"\geq", "bitwise_and": r"\wedge", "bitwise_or": r"\vee",
    }  # fmt: skip
    templates: ClassVar = {
        **{name: rf"\operatorname{{{{{name}}}}}\left({{all}}\right)" for name in (*FUNCTIONS, "isnan", "argmax")},
        **{name: rf"\{name}\left({{0}}\right)" for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
        "log": r"\ln\left({0}\right)",
        "sqrt": r"\sqrt{{{0}}}",
        "divide": r"\frac{{{0}}}{{{1}}}",
        "absolute": r"\left|{0}\right|",
        "arctan": r"\arctan\left({0}\right)",
        "arcsinh": r"\operatorname{{arsinh}}\left({0}\right)",
        "maximum": r"\max\left({all}\right)",
        "minimum": r"\min\left({all}\right)",
        "invert": r"\neg\left({0}\right)",
        "where": r"\left({1} \text{{ if }} {0} \text{{, else }} {2}\right)",
    }
    function_name = r"\operatorname{{{}}}"

    def number(self, value: float) -> str:
        if not math.isfinite(value):
            return str(value).replace("nan", r"\mathrm{NaN}").replace("inf", r"\infty")
        mantissa, _, exponent = super().number(value).partition("e")
        return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa

    def symbol(self, symbol: Symbol) -> str:
        # In brackets, a layer's number cannot be taken for a power.
        above = f"^{{({symbol.signal})}}" if symbol.signal else ""
        return f"{symbol.letter}{above}_{{{symbol.row}}}{self.time(symbol)}"

    def spaced(self, symbol: str, rank: int) -> str:
        return f" {symbol} "

    def bracketed(self, text: Text, least: int) -> str:
        return text[0] if text[1] >= least else rf"\left({text[0]}\right)"

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        if part.operation == "power":
            return f"{self.bracketed(operands[0], ATOM + 1)}^{{{operands[1][0]}}}", RANKS["power"]
        if part.operation == "multiply" and [operand.operation for operand in part.operands] == ["number", "symbol"]:
            return rf"{operands[0][0]}\,{operands[1][0]}", RANKS["multiply"]
        return super().spelt(part, operands)

    def document(self, heading: list[str], parts: list[Section]) -> str:
        rows, width = [], TERMS_IN_A_LINE - self.in_time
        for section in parts:
            rows.append(rf"&\textbf{{{_escaped(section.title)}}}")
            for note in section.notes:
                start, words = ("", note) if isinstance(note, str) else (self.symbol(note[0]), f" {note[1]}")
                rows.append(rf"&{start}\text{{{_escaped(words)}}}")
            for left, terms in self.equations(section):
                first, *more = (" ".join(terms[k : k + width]) for k in range(0, len(terms), width))
                rows += [f"{left} &= {first}", *(rf"&\quad {line}" for line in more)]
        return "\n".join([r"\begin{align*}", " \\\\\n".join(rows), r"\end{align*}"])


def _escaped(words: str) -> str:
    """Only letters, digits and underscores come from the network."""
    return words.replace("_", " ")


def _digits_needed(probe: Probe) -> int:
    """Large weights that cancel, or a large offset with a small spread, need more than the usual."""
    digits = _FEWEST_DIGITS
    while digits < ALL_DIGITS:
        rounded = np.vectorize(lambda value, digits=digits: float(f"{value:.{digits}g}"), otypes=[float])
        if (error := probe.error(rounded, _LEAST_SPREAD)) <= _UNNOTICED:
            break
        # Each digit cuts a small error tenfold. A large one may be a tie that fell the other way.
        digits += max(1, int(math.log10(min(error, 1e-3) / _UNNOTICED)))
    return min(digits, ALL_DIGITS)


class Formulas:
    """A network's equations, ready to be written in either notation."""

    def __init__(self, net: Network, digits: int | None, caller: str) -> None:
        whole = describe(net, caller)
        self.digits = digits or _digits_needed(Probe(net, whole))
        self.in_time, self.sections = bool(whole.memory()), sections(whole)

    def written(self, notation: type[PlainText]) -> str:
        heading = [_LEGEND, *[_ABOUT_TIME] * self.in_time, f"Numbers have up to {self.digits} significant digits."]
        return notation(self.digits, self.in_time).document(heading, self.sections)
